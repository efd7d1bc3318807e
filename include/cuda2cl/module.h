/* How a translated file describes its kernels to the runtime. cuda2cl generates these tables. */
#ifndef CUDA2CL_MODULE_H
#define CUDA2CL_MODULE_H

#include <cuda2cl/runtime/caller.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define C2CL_MODULE_VERSION 2

/* One parameter of the OpenCL kernel. Those of the CUDA kernel come first, in their order. */
typedef enum {
    C2CL_VALUE,          /* `size` bytes, copied */
    C2CL_BUFFER,         /* a device pointer */
    C2CL_VARIABLE,       /* the device variable whose key is `name` */
    C2CL_DYNAMIC_SHARED, /* `local` memory of the size that the launch asks for */
    C2CL_LOG,            /* the buffer for printf and assert */
    C2CL_HEAP,           /* the buffer for malloc */
    C2CL_GRID,           /* a word for the grid's barrier in a cooperative launch, else null */
    C2CL_LAUNCHES        /* the buffer of runtime/launch_records.h */
} C2clPassing;

enum {
    C2CL_WRITTEN = 1,      /* the kernel may write through it */
    C2CL_MAY_RESTRICT = 2, /* `restrict` is sound if no other argument shares its allocation */
    /* The kernel only adds reals to it atomically, and ignores the results. If one parameter has
       this flag, all such additions in global memory go to those that have it. */
    C2CL_ONLY_SUMMED = 4
};
/* The flags of a value whose alignment is not its size. */
#define C2CL_ALIGNED_TO(bytes) ((bytes) << 8)

typedef struct {
    C2clPassing passing;
    const char *name;
    size_t size; /* of a value, or of one element behind a pointer; 0 if unknown */
    /* The scalars in those bytes, as `[count]letter`: b B h H i I q Q (integers of 8 to 64 bits,
       capitals unsigned), e (half), E (bfloat16), f, d, P (pointer), x (padding), ? (a byte of a
       union or bit-field). So "3f" is a float3, and "b7xd" a char and a double. */
    const char *layout;
    unsigned flags;
} C2clParameter;

/* What a form may ask of a device beyond OpenCL C 1.2. */
enum {
    C2CL_NEEDS_PTX = 1, /* inline PTX, and barriers that only some threads of a block reach */
    C2CL_NEEDS_FP64 = 2,
    C2CL_NEEDS_INT64_ATOMICS = 4,
    C2CL_NEEDS_INT64_EXTENDED_ATOMICS = 8,
    C2CL_NEEDS_SUB_GROUPS = 16,  /* of 32 work-items */
    C2CL_NEEDS_TENSOR_CORES = 32 /* those of compute capability 8.0 or later */
};

enum {
    C2CL_SCHEDULED = 1,          /* its threads run as coroutines */
    C2CL_TAGS_POINTERS = 2,      /* a private or local address may travel in a tagged pointer */
    C2CL_CALLEES_READ_BLOCK = 4, /* code outside its own body asks which block it is in */
    C2CL_IGNORES_LOG = 8,        /* only another form uses the C2CL_LOG parameter */
    C2CL_HAS_HIDDEN_PTX = 16,
    C2CL_HAS_STACK = 32,        /* it recurses, and C2CL_STACK_SIZE tells it cudaLimitStackSize */
    C2CL_HAS_SOFT_DOUBLES = 64, /* the module's `soft_source` has it too */
    C2CL_HAS_SCRATCH = 128, /* without PTX, it needs local memory for C2CL_LARGEST_BLOCK threads */
    C2CL_HAS_SOFT_DIVISION = 256, /* the module's `division_source` has it too */
    C2CL_STORES_BESIDE_ATOMICS =
        512, /* a volatile store may reach what its 64-bit atomics update */
    C2CL_SAMPLES =
        1024, /* it samples textures, and can do so in the hardware that C2CL_UNITS names */
    /* It counts on a private variable being packed, or aligned beyond 16. */
    C2CL_ALIGNS_VARIABLES = 2048,
    C2CL_ORDERS_LONGS = 4096 /* it has a `%`, a `<` or its kin between signed integers of 64 bits */
};

/* NVIDIA's compiler cannot be told to target one architecture, as wgmma needs. Such instructions
   pass through it between these marks, as a comment, and the runtime then edits the PTX. */
#define C2CL_HIDDEN_PTX "/*c2cl_hidden "
#define C2CL_HIDDEN_PTX_END " c2cl_hidden*/"

/* An entry point with the kernel's parameters and meaning, for the devices that meet its needs. */
typedef struct {
    const char *name; /* in the .cl file */
    unsigned needs;
    unsigned only_without; /* it is left out of the file on a device that meets one of these */
    unsigned flags;
} C2clForm;

enum {
    C2CL_FOLLOWS_POINTERS = 2,    /* it may reach allocations that are not among its arguments */
    C2CL_INDEPENDENT_THREADS = 4, /* no thread waits for another, or exchanges values with it */
    C2CL_SYSTEM_ATOMICS = 8,      /* it has atomics that must also be atomic for the host */
    C2CL_MAY_WAIT = 16,           /* it may spin until another kernel or the host changes memory */
    C2CL_FOLDS = 32, /* `folded_source` has it as c2cl_folded_NAME, and `soft_source` if need be */
    C2CL_IGNORES_ADDRESSES = 64 /* it would do the same with copies of its buffers elsewhere */
};

typedef struct {
    const char *cuda_name, *mangled_name, *file;
    int line;
    const C2clForm *forms; /* the best first */
    int form_count;
    const char *obstacle; /* why every form needs PTX, or NULL */
    const C2clParameter *parameters;
    int parameter_count;
    int max_threads, min_blocks; /* __launch_bounds__, or 0 */
    size_t static_shared_size;
    unsigned flags;
} C2clKernel;

/* A pointer within a variable's first value: it is `addend` bytes into the variable `target`. */
typedef struct {
    size_t offset;
    const char *target;
    ptrdiff_t addend;
} C2clRelocation;

typedef struct {
    const char *key; /* the same key in two modules of a library is the same variable */
    size_t size;
    const char *first_value; /* NULL: the registered host copy, or zeros if there is none */
    size_t first_value_size; /* the bytes after these are zeros */
    const C2clRelocation *relocations;
    int relocation_count;
} C2clVariable;

enum {
    C2CL_FLUSH_DENORMALS = 1,
    C2CL_ROUGH_DIVIDE_SQRT = 2,
    C2CL_HAS_SOFT_SOURCE = 4,
    C2CL_HAS_FOLDED_SOURCE = 8,
    C2CL_HAS_DIVISION_SOURCE = 16
};
/* Among the flags of a module that is translated for a compute capability such as 90. */
#define C2CL_FOR_CAPABILITY(number) ((number) << 8)

typedef struct {
    int version;
    const char *file;
    const char *source;
    unsigned long long source_hash; /* FNV-1a as generated; after a hand edit it no longer fits */
    const C2clKernel *kernels;
    int kernel_count;
    const C2clVariable *variables;
    int variable_count;
    unsigned flags;
    /* A module may end before these, unless its flags announce them. */
    const char *soft_source;     /* forms that compute their doubles in software */
    const char *folded_source;   /* forms that run several threads in a work-item */
    const char *division_source; /* forms with exact division and roots, as the two above have */
} C2clModule;

/* These are safe in static constructors, and call nothing in OpenCL. What they register goes away
   with the file's library. */
void c2clRegisterKernelIn(const C2clFile *file, const C2clModule *module, int index,
                          const void *stub);
void c2clRegisterVariableIn(const C2clFile *file, const C2clModule *module, const char *key,
                            const void *host_copy);
/* What files with descriptors of version 1 call. */
void c2clRegisterKernel(const C2clModule *module, int index, const void *stub);
void c2clRegisterVariable(const C2clModule *module, const char *key, const void *host_copy);

#ifdef __cplusplus
}
#endif

#endif
