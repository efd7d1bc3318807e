// OpenCL cannot map memory at a chosen address, and has no tensor maps. So each device says that it
// lacks both, and these calls fail as they do on such a device of NVIDIA's.
#include "runtime/driver/driver.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)

static CUresult refuse_virtual_memory(void) {
    c2cl_warn(
        "OpenCL has no virtual memory management; ask for "
        "CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, and use cuMemAlloc without it");
    return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuMemGetAllocationGranularity(size_t *size, const CUmemAllocationProp *kind,
                                       CUmemAllocationGranularity_flags which) {
    return refuse_virtual_memory();
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *memory, size_t size,
                     const CUmemAllocationProp *kind, unsigned long long flags) {
    return refuse_virtual_memory();
}

CUresult cuMemRelease(CUmemGenericAllocationHandle memory) { return refuse_virtual_memory(); }

CUresult cuMemAddressReserve(CUdeviceptr *start, size_t size, size_t alignment, CUdeviceptr wish,
                             unsigned long long flags) {
    return refuse_virtual_memory();
}

CUresult cuMemAddressFree(CUdeviceptr start, size_t size) { return refuse_virtual_memory(); }

CUresult cuMemMap(CUdeviceptr start, size_t size, size_t offset,
                  CUmemGenericAllocationHandle memory, unsigned long long flags) {
    return refuse_virtual_memory();
}

CUresult cuMemUnmap(CUdeviceptr start, size_t size) { return refuse_virtual_memory(); }

CUresult cuMemSetAccess(CUdeviceptr start, size_t size, const CUmemAccessDesc *access,
                        size_t count) {
    return refuse_virtual_memory();
}

static CUresult refuse_tensor_map(void) {
    c2cl_warn("OpenCL has no tensor maps; use kernels for an architecture before sm_90");
    return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank,
                                void *address, const cuuint64_t *sizes, const cuuint64_t *strides,
                                const cuuint32_t *box, const cuuint32_t *steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
    return refuse_tensor_map();
}

CUresult cuTensorMapEncodeIm2col(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank,
                                 void *address, const cuuint64_t *sizes, const cuuint64_t *strides,
                                 const int *lower, const int *upper, cuuint32_t channels,
                                 cuuint32_t pixels, const cuuint32_t *steps,
                                 CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                 CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
    return refuse_tensor_map();
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
#pragma GCC diagnostic pop
