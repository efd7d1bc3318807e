// All that the runtime knows about particular vendors and about the faults of their drivers.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/device/device.h"

#include <cuda2cl/module.h>
#include <dlfcn.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NVIDIA_VENDOR_ID = 0x10de,
    NVIDIA_BAD_ADDRESS = -9999,
    NVIDIA_OWN_SHARED_BYTES = 16, // which its OpenCL driver adds to every kernel
    // From cl_nv_device_attribute_query, cl_nv_create_buffer and cl_intel_required_subgroup_size.
    NV_MAJOR = 0x4000,
    NV_MINOR = 0x4001,
    NV_REGISTERS_PER_BLOCK = 0x4002,
    NV_EXECUTION_TIMEOUT = 0x4005,
    NV_COPY_ENGINES = 0x4007,
    NV_PCI_BUS = 0x4008,
    NV_PCI_SLOT = 0x4009,
    NV_PCI_DOMAIN = 0x400A,
    NV_LOCATION_HOST = 1,
    INTEL_SUB_GROUP_SIZES = 0x4108,
    // From cl_intel_unified_shared_memory.
    INTEL_HOST_CAPABILITIES = 0x4190,
    INTEL_ACCESS_AND_ATOMICS = 3,
    INTEL_INDIRECT_HOST_ACCESS = 0x4200,
    INTEL_MEMORY_FLAGS = 0x10001,
    INTEL_UNRESTRICTED_SIZE = 1 << 23,
    // From cl_ext_buffer_device_address.
    EXT_FIXED_ADDRESS = 0x5000,
    EXT_ADDRESS = 0x5001,
    EXT_REACHED_ADDRESSES = 0x5002,
    AMD_LARGEST_GROUP = 0x4031 // from cl_amd_device_attribute_query
};

static const char copy_channels[] = "CUDA_DEVICE_MAX_COPY_CONNECTIONS";
static const char pocl[] = "Portable Computing Language";

// For drivers that do not convert NaN to 0, as OpenCL says they should.
#define CLAMP_NAN                                                                                  \
    "#define C2CL_CLAMP(convert, x) "                                                              \
    "({ __typeof__((x) + 0) c2cl_real = (x); c2cl_real != c2cl_real ? 0 : convert(c2cl_real); "    \
    "})\n"                                                                                         \
    "#define convert_int_sat(x) C2CL_CLAMP(convert_int_sat, x)\n"                                  \
    "#define convert_uint_sat(x) C2CL_CLAMP(convert_uint_sat, x)\n" CLAMP_ROUNDED(int)             \
        CLAMP_ROUNDED(uint)
#define CLAMP_ROUNDED(type) CLAMP_MODE(type, rte) CLAMP_MODE(type, rtp) CLAMP_MODE(type, rtn)
#define CLAMP_MODE(type, mode)                                                                     \
    "#define convert_" #type "_sat_" #mode "(x) C2CL_CLAMP(convert_" #type "_sat_" #mode ", x)\n"

// For drivers whose native functions have half the bits of CUDA's intrinsics.
#define FULL_PRECISION                                                                             \
    "#define native_divide(a, b) ((float)(a) / (float)(b))\n"                                      \
    "#define native_recip(a) (1.0f / (a))\n"                                                       \
    "#define native_sqrt sqrt\n#define native_rsqrt rsqrt\n#define native_powr powr\n"             \
    "#define native_sin sin\n#define native_cos cos\n#define native_tan tan\n"                     \
    "#define native_exp exp\n#define native_exp2 exp2\n#define native_exp10 exp10\n"               \
    "#define native_log log\n#define native_log2 log2\n#define native_log10 log10\n"

// Mesa drops a store to a struct that is then copied and stored to again, unless one is volatile.
#define KEEP_STORES "#define struct volatile struct\n#define union volatile union\n"

// Mesa mishandles some values where it can see how they were made. See c2cl_veiled.
#define VEIL "#define c2cl_veiled(x) ((__typeof__(x))((x) - (int)(get_work_dim() >> 8)))\n"

// Mesa 22 misjudges the sign of a widened int within these too.
#define VEIL_CONVERSIONS                                                                           \
    "#define convert_float_rtz(x) convert_float_rtz(c2cl_veiled(x))\n"                             \
    "#define convert_float_rtp(x) convert_float_rtp(c2cl_veiled(x))\n"                             \
    "#define convert_float_rtn(x) convert_float_rtn(c2cl_veiled(x))\n"

static unsigned processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (unsigned)CPU_COUNT(&allowed);
}

static C2clQuirks quirks_of_mesa(const C2clListedDevice *device) {
    bool is_cpu = device->type & CL_DEVICE_TYPE_CPU;
    bool drops_stores = strverscmp(device->driver_version, "26.1.6") < 0;
    bool is_first = strverscmp(device->driver_version, "23") < 0;
    return (C2clQuirks){.cannot_call = is_cpu,
                        .fence_is_barrier = is_cpu && is_first,
                        .trips_over_char_pointers = is_first,
                        .misjudges_wide_comparisons = is_first,
                        .ignores_private_alignment = is_first,
                        .functions_lose_denormals = is_cpu,
                        .waits_under_lock = is_first,
                        .cuts_loops_short = is_cpu && is_first,
                        .misreads_struct_arguments = is_cpu,
                        .loads_in_untaken_branches =
                            is_cpu && strverscmp(device->driver_version, "25.1") >= 0,
                        .miscompiles_ordinary_code = drops_stores,
                        .preamble = is_first       ? VEIL VEIL_CONVERSIONS CLAMP_NAN KEEP_STORES
                                    : drops_stores ? VEIL CLAMP_NAN KEEP_STORES
                                                   : VEIL,
                        // With Mesa 22, a block that waited for another would run out of rounds.
                        .groups_at_once = !is_cpu    ? 0
                                          : is_first ? 1
                                                     : processors()};
}

C2clQuirks c2cl_find_quirks(const C2clListedDevice *device, cl_uint vendor) {
    // Other drivers can run NVIDIA's cards too, but take no PTX.
    if (vendor == NVIDIA_VENDOR_ID && strcasestr(device->platform_name, "NVIDIA"))
        return (C2clQuirks){.takes_ptx = true,
                            .starts_at_once = true,
                            .has_slow_events = true,
                            .has_slow_svm = true,
                            .has_host_buffers = true,
                            .has_card_library = true,
                            .building_waits = true,
                            .starts_builds_slowly = true,
                            .registers = 65536,
                            // It refuses 48 KiB, counting some bytes of its own.
                            .local_argument_limit = 47 << 10};
    if (strcasestr(device->platform_name, pocl))
        return (C2clQuirks){
            .compiles_at_launch = true, .needs_inlining = true, .needs_wide_rows = true};
    if (strcasestr(device->platform_name, "rusticl"))
        return quirks_of_mesa(device);
    if (strcasestr(device->platform_name, "Oclgrind"))
        return (C2clQuirks){
            .replaces_loader = true, .is_single_threaded = true, .checks_bounds = true};
    if (device->type & CL_DEVICE_TYPE_CPU && strcasestr(device->platform_name, "Intel"))
        return (C2clQuirks){.optimiser_is_unsafe = true,
                            .preamble = CLAMP_NAN FULL_PRECISION,
                            // The last of its workers is whichever thread waits inside the driver.
                            .groups_at_once = processors() > 1 ? processors() - 1 : 1};
    return (C2clQuirks){.exceeds_on_request = device->type & CL_DEVICE_TYPE_GPU &&
                                              strcasestr(device->platform_name, "Intel")};
}

// NVIDIA's driver takes a tenth of a second to set up and end its eight channels for copies, and
// two are as fast. A copy can then be held up by another stream's, so no kernel may be waiting for
// it.
void c2cl_prepare_drivers(void) {
    c2cl_process()->has_set_channels = !c2cl_process()->has_kernels_that_wait &&
                                       !getenv(copy_channels) && setenv(copy_channels, "2", 0) == 0;
}

// The variable is CUDA's too, and must not reach the programs that this one starts.
void c2cl_after_first_context(void) {
    if (atomic_exchange(&c2cl_process()->has_set_channels, false))
        unsetenv(copy_channels);
}

// PoCL 7 otherwise repeats a load after a barrier, when the memory may hold another value. Its
// usual method also aborts on a barrier within a `switch`, and puts barriers of its own into loops.
static void configure_pocl(cl_platform_id platform) {
    char version[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);
    const char *release = strcasestr(version, "PoCL ");
    if (!release || strtol(release + strlen("PoCL "), NULL, 10) < 7)
        return;
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
    setenv("POCL_WORK_GROUP_METHOD", "cbs", 0);
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 0);
}

// PoCL starts its workers here. Each keeps the private memory of a whole block on its stack, and
// CUDA allows 512 KiB to each of 1,024 threads. Only the pages that are used cost memory.
cl_int c2cl_get_devices(cl_platform_id platform, cl_device_id ids[C2CL_MAX_DEVICES],
                        cl_uint *count) {
    char name[64] = "";
    pthread_attr_t attributes;
    size_t usual = 0, needed = (size_t)520 << 20;
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    configure_pocl(platform);
    bool grows = strcasestr(name, pocl) && !pthread_getattr_default_np(&attributes);
    if (grows) {
        pthread_attr_getstacksize(&attributes, &usual);
        pthread_attr_setstacksize(&attributes, usual > needed ? usual : needed);
        pthread_setattr_default_np(&attributes);
    }
    cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, C2CL_MAX_DEVICES, ids, count);
    if (grows) {
        pthread_attr_setstacksize(&attributes, usual);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
    return status;
}

// CUDA hosts often have NVIDIA's driver without the file that tells the loader about it. The
// loader dispatches through a table in each handle, so it also serves those that we get directly.
cl_uint c2cl_find_unregistered_platforms(cl_platform_id *platforms, cl_uint room) {
    void *driver = dlopen("libnvidia-opencl.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!driver)
        return 0;
    void *(*find)(const char *);
    cl_int (*get_platforms)(cl_uint, cl_platform_id *, cl_uint *) = NULL;
    *(void **)&find = dlsym(driver, "clGetExtensionFunctionAddress");
    if (find)
        *(void **)&get_platforms = find("clIcdGetPlatformIDsKHR");
    cl_uint count;
    if (!get_platforms || get_platforms(room, platforms, &count) != CL_SUCCESS)
        return 0;
    c2cl_note("using NVIDIA's driver, which has no ICD file");
    return count;
}

// What one multiprocessor holds, from each compute capability on.
static const struct {
    int capability, threads, blocks, shared_kib, reserved_kib;
} nvidia_generations[] = {
    {0, 2048, 16, 48, 0},   {50, 2048, 32, 64, 0},  {70, 2048, 32, 96, 0},  {75, 1024, 16, 64, 0},
    {80, 2048, 32, 164, 1}, {86, 1536, 16, 100, 1}, {90, 2048, 32, 228, 1}, {110, 1536, 24, 100, 1},
};

static c2clError_t describe_nvidia(C2clDevice *device) {
    c2clDeviceProp *p = &device->properties;
    C2CL_QUERY(device, NV_MAJOR, p->major);
    C2CL_QUERY(device, NV_MINOR, p->minor);
    C2CL_QUERY(device, NV_REGISTERS_PER_BLOCK, p->regsPerBlock);
    C2CL_QUERY(device, NV_EXECUTION_TIMEOUT, p->kernelExecTimeoutEnabled);
    C2CL_QUERY(device, NV_COPY_ENGINES, p->asyncEngineCount);
    C2CL_QUERY(device, NV_PCI_BUS, p->pciBusID);
    C2CL_QUERY(device, NV_PCI_SLOT, p->pciDeviceID);
    clGetDeviceInfo(device->id, NV_PCI_DOMAIN, sizeof p->pciDomainID, &p->pciDomainID, NULL);
    size_t i = C2CL_COUNT(nvidia_generations) - 1;
    while (nvidia_generations[i].capability > p->major * 10 + p->minor)
        i--;
    p->maxThreadsPerMultiProcessor = nvidia_generations[i].threads;
    p->maxBlocksPerMultiProcessor = nvidia_generations[i].blocks;
    p->sharedMemPerMultiprocessor = (size_t)nvidia_generations[i].shared_kib << 10;
    p->reservedSharedMemPerBlock = (size_t)nvidia_generations[i].reserved_kib << 10;
    p->sharedMemPerBlockOptin =
        p->sharedMemPerMultiprocessor - p->reservedSharedMemPerBlock - NVIDIA_OWN_SHARED_BYTES;
    p->concurrentManagedAccess = p->directManagedMemAccessFromHost = 1;
    const char *portable = getenv("CUDA2CL_PORTABLE");
    if (!portable || !*portable || strcmp(portable, "0") == 0)
        device->abilities |= C2CL_NEEDS_PTX | (p->major >= 8 ? C2CL_NEEDS_TENSOR_CORES : 0);
    return c2clSuccess;
}

// Only Intel's extension lets a kernel choose the size. PoCL 7 lists it, but refuses the query.
static bool has_sub_groups_of_32(const C2clDevice *device, const char *extensions) {
    size_t sizes[16] = {0};
    if (!strstr(extensions, "cl_intel_required_subgroup_size") ||
        clGetDeviceInfo(device->id, INTEL_SUB_GROUP_SIZES, sizeof sizes, sizes, NULL))
        return false;
    for (size_t i = 0; i < C2CL_COUNT(sizes); i++)
        if (sizes[i] == 32)
            return true;
    return false;
}

static const char intel_warps[] =
    "#define kernel __attribute__((intel_reqd_sub_group_size(32))) __kernel\n"
    "#define c2cl_warp_barrier sub_group_barrier\n";

static const char amd_warps[] =
    "#ifdef __AMDGCN__\n"
    "#define c2cl_warp_barrier(memory) (__builtin_amdgcn_fence(__ATOMIC_RELEASE, \"wavefront\"), "
    "__builtin_amdgcn_wave_barrier(), __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"wavefront\"))\n"
    "#endif\n";

// AMD's waves take 32 or 64 threads in CUDA's order. Intel's drivers may deal out a work-group of
// several rows otherwise, and the one for CPUs does.
static void find_warps(C2clDevice *device, const char *extensions) {
    bool is_cpu = device->listed->type & CL_DEVICE_TYPE_CPU;
    if (has_sub_groups_of_32(device, extensions)) {
        device->abilities |= is_cpu ? 0 : C2CL_NEEDS_SUB_GROUPS;
        device->warp_preamble = strstr(extensions, "cl_intel_subgroups") ? intel_warps : NULL;
        device->warps_need_one_row = true;
    } else if (!is_cpu && strstr(extensions, "cl_amd_device_attribute_query")) {
        device->warp_preamble = amd_warps;
    }
}

static void *find_function(const C2clDevice *device, const char *name) {
    return clGetExtensionFunctionAddressForPlatform(device->listed->platform, name);
}

// Intel's GPUs have only coarse SVM, but their unified host memory serves as well as the fine kind.
static bool has_unified_memory(const C2clDevice *device, const char *extensions) {
    cl_bitfield host = 0;
    return device->memory_model == C2CL_COARSE_SVM &&
           strstr(extensions, "cl_intel_unified_shared_memory") &&
           !clGetDeviceInfo(device->id, INTEL_HOST_CAPABILITIES, sizeof host, &host, NULL) &&
           (host & INTEL_ACCESS_AND_ATOMICS) == INTEL_ACCESS_AND_ATOMICS &&
           find_function(device, "clHostMemAllocINTEL") && find_function(device, "clMemFreeINTEL");
}

cl_mem_flags c2cl_flags_for_size(const C2clDevice *device, size_t size) {
    bool exceeds = device->quirks.exceeds_on_request && size > device->usual_allocation;
    return exceeds ? INTEL_UNRESTRICTED_SIZE : 0;
}

void *c2cl_allocate_unified(const C2clDevice *device, size_t size) {
    const cl_bitfield flags[] = {INTEL_MEMORY_FLAGS, c2cl_flags_for_size(device, size), 0};
    void *(*allocate)(cl_context, const cl_bitfield *, size_t, cl_uint, cl_int *);
    *(void **)&allocate = find_function(device, "clHostMemAllocINTEL");
    return allocate(device->context, flags[1] ? flags : NULL, size, 0, &(cl_int){0});
}

void c2cl_free_unified(const C2clDevice *device, void *memory) {
    cl_int (*release)(cl_context, void *);
    *(void **)&release = find_function(device, "clMemFreeINTEL");
    release(device->context, memory);
}

c2clError_t c2cl_let_reach_unified(cl_kernel kernel) {
    const cl_bool yes = CL_TRUE;
    return C2CL_CALL(clSetKernelExecInfo, kernel, INTEL_INDIRECT_HOST_ACCESS, sizeof yes, &yes);
}

// Of OpenCL 3.0, which an older loader lacks.
__attribute__((weak)) cl_mem clCreateBufferWithProperties(cl_context context,
                                                          const cl_ulong *properties,
                                                          cl_mem_flags flags, size_t size,
                                                          void *host, cl_int *status);

cl_mem c2cl_create_fixed_buffer(const C2clDevice *device, size_t size, void **address,
                                cl_int *status) {
    const cl_ulong properties[] = {EXT_FIXED_ADDRESS, CL_TRUE, 0};
    cl_mem buffer = clCreateBufferWithProperties(device->context, properties, CL_MEM_READ_WRITE,
                                                 size, NULL, status);
    if (buffer)
        *status = clGetMemObjectInfo(buffer, EXT_ADDRESS, sizeof *address, address, NULL);
    return buffer;
}

c2clError_t c2cl_let_reach_fixed(cl_kernel kernel, size_t count, void *const *addresses) {
    return C2CL_CALL(clSetKernelExecInfo, kernel, EXT_REACHED_ADDRESSES, count * sizeof *addresses,
                     addresses);
}

c2clError_t c2cl_describe_by_vendor(C2clDevice *device, const char *extensions) {
    if (device->memory_model == C2CL_PLAIN_BUFFERS && clCreateBufferWithProperties &&
        strstr(extensions, "cl_ext_buffer_device_address"))
        device->memory_model = C2CL_FIXED_BUFFERS;
    device->has_unified_memory = has_unified_memory(device, extensions);
    find_warps(device, extensions);
    // AMD reports 256, but takes more from a kernel that states its size.
    size_t largest = 0;
    if (strstr(extensions, "cl_amd_device_attribute_query") &&
        !clGetDeviceInfo(device->id, AMD_LARGEST_GROUP, sizeof largest, &largest, NULL) &&
        largest >= 1024)
        device->properties.maxThreadsPerBlock = 1024;
    return device->quirks.takes_ptx ? describe_nvidia(device) : c2clSuccess;
}

// PoCL gives each work-group its own `local` array only where the kernel itself names it. If the
// optimiser moves the array's address into a static function, all groups share it. A function that
// gets no local memory can stay out of line with the spelling `__noinline__`.
static const char inlining_options[] =
    " -Dstatic=__attribute__((always_inline))static -Dnoinline=always_inline";

void c2cl_print_driver_options(FILE *out, const C2clDevice *device, unsigned form_flags,
                               unsigned ignored_abilities, unsigned register_limit) {
    if (device->quirks.needs_inlining)
        fprintf(out, " -DC2CL_POCL%s", inlining_options);
    if (device->quirks.cannot_call)
        fputs(inlining_options, out);
    if (device->quirks.loads_in_untaken_branches)
        fputs(" -DC2CL_OWN_ZERO=(get_local_id(0)>>16)", out);
    if (device->quirks.fence_is_barrier)
        fputs(" -Dmem_fence=(void)", out);
    if (device->quirks.optimiser_is_unsafe && form_flags & (C2CL_SCHEDULED | C2CL_TAGS_POINTERS))
        fputs(" -cl-opt-disable", out);
    if (device->abilities & ~ignored_abilities & C2CL_NEEDS_PTX)
        fprintf(out, " -DC2CL_NVIDIA=%d", device->properties.major * 10 + device->properties.minor);
    if (device->largest_allocation > device->usual_allocation)
        fputs(" -cl-intel-greater-than-4GB-buffer-required", out);
    if (register_limit)
        fprintf(out, " -cl-nv-maxrregcount=%u", register_limit);
}

cl_mem c2cl_create_vendor_host_buffer(const C2clDevice *device, size_t size, cl_int *status) {
    cl_mem (*create)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *) = NULL;
    if (device->quirks.has_host_buffers)
        *(void **)&create = find_function(device, "clCreateBufferNV");
    *status = CL_SUCCESS;
    return create ? create(device->context, CL_MEM_READ_WRITE, NV_LOCATION_HOST, size, NULL, status)
                  : NULL;
}

// NVIDIA's driver reports a bad address as one of these, at the next wait.
c2clError_t c2cl_error_of_failed_wait(const C2clDevice *device, cl_int status) {
    bool is_fault = status == NVIDIA_BAD_ADDRESS || status == CL_OUT_OF_RESOURCES ||
                    status == CL_INVALID_COMMAND_QUEUE;
    return device->quirks.takes_ptx && is_fault ? c2clErrorIllegalAddress : c2clErrorLaunchFailure;
}
