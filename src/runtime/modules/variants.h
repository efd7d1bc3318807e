// A variant is one build of a kernel's form, fitted to the launches of one shape.
#ifndef CUDA2CL_RUNTIME_VARIANTS_H
#define CUDA2CL_RUNTIME_VARIANTS_H

#include "runtime/compile/compile.h"
#include "runtime/compile/regroup.h"
#include "runtime/compile/texture_units.h"
#include "runtime/modules/modules.h"

#pragma GCC visibility push(hidden)

typedef enum { SPECIALISE_OFF, SPECIALISE_DEFAULT, SPECIALISE_EAGER } Specialisation;

// The setting of CUDA2CL_SPECIALISE.
Specialisation c2cl_specialisation(void);
bool c2cl_may_specialise(const DeviceKernel *kernel);

// Where a launch's pointers lie in their buffers. Vector loads need 16-byte boundaries.
enum { OFFSETS_NONE, OFFSETS_ALIGNED, OFFSETS_ANY };

// What a variant takes for granted. It has no padding, so that it can be compared as bytes.
typedef struct {
    uint64_t restricted; // a bit for each of the first parameters
    uint32_t shared_array_size;
    uint8_t offsets;
    uint8_t is_punned; // arguments of different types may reach the same bytes
    uint16_t register_limit;
    uint16_t block[3], group[3]; // if a block cannot be a plain work-group; else zeros
    uint8_t has_small_scratch;   // the warps' scratch is for SMALL_BLOCK threads
    uint8_t is_folded;           // each work-item of `group` runs several threads
    uint8_t is_spilled;          // its shared memory is in global memory
    uint8_t has_sub_groups;      // each warp lies within one
    uint8_t merges_sums;         // nothing can see what its atomic additions of reals are building
    uint8_t unit_count, deep_units; // as for c2cl_add_texture_units
    uint8_t has_whole_warps;        // in each row of a block
    uint8_t spreads_sums;           // they go to copies of their allocations, as sums.c describes
    uint8_t is_flat;                // `group` has the threads of `block` in one row
    uint16_t stack_kib;             // if it recurses
} Shape;

enum { SMALL_BLOCK = 256, MAX_CONSTANT_PARAMETERS = 64, MAX_CONSTANT_BYTES = 256 };

// What a specialised variant takes for granted on top of that.
typedef struct {
    unsigned block[3], grid[3]; // the grid is zeros if it varies
    uint64_t parameters;        // a bit for each that is known
    uint64_t is_packed;         // as packing.h describes; so wide that there is no padding
    // The values of all parameters that could be known, one after another.
    unsigned char values[MAX_CONSTANT_BYTES];
} Constants;

typedef struct {
    const Constants *constants;
    Geometry geometry;
} Knowledge;

// Where a parameter's value is in Constants.values, or -1 if it is never made a constant.
void c2cl_lay_out_constants(const DeviceKernel *kernel, int offsets[MAX_CONSTANT_PARAMETERS]);

// Fills in `is_indirect`, so that the arguments fit the device's limit.
c2clError_t c2cl_choose_indirect_arguments(DeviceKernel *kernel);

// Call these under the kernel's lock. The first reads its `places`; the second may make the shape
// more general, and builds at first use.
Shape c2cl_shape_of(const DeviceKernel *kernel, const Launch *launch, bool has_stray_pointer);
c2clError_t c2cl_find_variant(DeviceKernel *kernel, Shape *shape, cl_kernel *found);
// Like the latter, but it builds nothing. NULL unless a packed build was loaded beforehand.
cl_kernel c2cl_find_packed_variant(DeviceKernel *kernel, Shape *shape);
// Those of the kernel itself and its offsets. Any others come after them.
cl_uint c2cl_count_parameters(const DeviceKernel *kernel, const Shape *shape);
// The shape of most launches, for a kernel that has had none.
Shape c2cl_usual_shape(const DeviceKernel *kernel);
// Shapes that fit every launch between them, and their count.
enum { MAX_FALLBACKS = 5 };
int c2cl_fallback_shapes(const DeviceKernel *kernel, Shape shapes[MAX_FALLBACKS]);
// Whether a variant for the first shape is right for the second, if less fast.
bool c2cl_covers(const Shape *built, const Shape *wanted);
// Builds nothing: it finds a variant that covers the shape, and changes the shape to that
// variant's. NULL if there is none.
cl_kernel c2cl_find_built_variant(const DeviceKernel *kernel, Shape *shape);
// Its share of the driver's binary for the latest of those variants, or 0.
size_t c2cl_code_size(const DeviceKernel *kernel);

// Builds the usual variant, if it is worth the risk that no launch wants it. It takes the lock.
void c2cl_build_unasked(Kernel *kernel, C2clDevice *device, bool may_be_large, BuildMode mode);

// This needs no lock. `known` may be NULL. The caller releases the result.
c2clError_t c2cl_build_variant(const DeviceKernel *kernel, const Shape *shape,
                               const Knowledge *known, BuildMode mode, cl_kernel *variant);

// batches.c. Call these under the kernel's lock. The second puts the variant into the cache, and
// gives the file's other kernels their usual ones. It may do nothing.
bool c2cl_may_batch(const DeviceKernel *kernel, const Shape *shape);
void c2cl_build_batch(DeviceKernel *kernel, const Shape *shape, BuildMode mode);
// Whether its build costs so little that it may be made for nothing.
bool c2cl_is_small(const DeviceKernel *kernel, const Shape *shape);
// Takes the lock of a kernel that has no variant yet, and whose usual one may be built before any
// launch. NULL for any other.
DeviceKernel *c2cl_lock_unasked(Kernel *kernel, C2clDevice *device);

// small_devices.c: what a launch needs where the device has less than CUDA promises.
bool c2cl_may_regroup(const C2clKernel *about);
bool c2cl_may_fold(const DeviceKernel *kernel);
void c2cl_fit_to_limits(const DeviceKernel *kernel, const Launch *launch, Shape *shape);
bool c2cl_needs_exact_division(const DeviceKernel *kernel);
// The .cl file, or the text from the descriptor that stands in for it.
const char *c2cl_source_for(const DeviceKernel *kernel, const Shape *shape);
// Replaces the source. It becomes NULL without memory.
void c2cl_edit_for_limits(const DeviceKernel *kernel, const Shape *shape, const char *name,
                          char **source);
bool c2cl_takes_locks(const DeviceKernel *kernel);
// Sets the parameters that those edits have added, from `index` on.
c2clError_t c2cl_give_extra_memory(const DeviceKernel *kernel, const Shape *shape,
                                   cl_kernel variant, cl_uint index);

void c2cl_free_variants(DeviceKernel *kernel);

static inline bool c2cl_is_pointer(const C2clParameter *parameter) {
    return parameter->passing != C2CL_VALUE && parameter->passing != C2CL_DYNAMIC_SHARED;
}

bool c2cl_has_dynamic_shared(const C2clKernel *about);

// OpenCL refuses 0.
static inline size_t c2cl_shared_argument_size(const Launch *launch) {
    return launch->shared_size ? launch->shared_size : sizeof(cl_uint4);
}

static inline bool c2cl_has_bit(uint64_t bits, int index) {
    return index < 64 && (bits >> index & 1);
}

#pragma GCC visibility pop

#endif
