// The driver's functions by their names. A name stands for one list of parameters in each release
// of CUDA, and is not found where that is another than ours.
#include "runtime/driver/driver.h"

#include <limits.h>
#include <string.h>

enum { FIRST_WITH_WIDE_ADDRESSES = 3020 };

typedef void Entry(void);

static const struct {
    const char *name, *own_name;
    int first, end; // of the releases
} changed_entries[] = {
    {"cuCtxCreate", "cuCtxCreate_v2", FIRST_WITH_WIDE_ADDRESSES, 11040},
    {"cuCtxCreate", "cuCtxCreate_v4", 12050, INT_MAX},
    {"cuCtxGetDevice", "cuCtxGetDevice", 0, 13000},
    {"cuCtxSynchronize", "cuCtxSynchronize", 0, 13000},
    {"cuStreamGetCtx", "cuStreamGetCtx", 0, 12050},
    {"cuStreamBeginCapture", "cuStreamBeginCapture", 10010, INT_MAX},
    {"cuGetProcAddress", "cuGetProcAddress", 12000, INT_MAX},
    {"cuGraphInstantiate", "", 0, 0},
    {"cuGraphInstantiateWithFlags", "cuGraphInstantiate", 0, INT_MAX},
};

static const char *own_name_of(const char *name, int version) {
    const char *found = version < FIRST_WITH_WIDE_ADDRESSES ? "" : name;
    for (size_t i = 0; i < C2CL_COUNT(changed_entries); i++) {
        if (strcmp(changed_entries[i].name, name) != 0)
            continue;
        if (changed_entries[i].first <= version && version < changed_entries[i].end)
            return changed_entries[i].own_name;
        found = "";
    }
    return found;
}

static Entry *find_entry(const char *wanted) {
    Entry *found = NULL;
#define C2CL_DRIVER_CALL(name, ...) found = strcmp(wanted, #name) == 0 ? (Entry *)(name) : found
#include <cuda2cl/driver/call_list.h>
#undef C2CL_DRIVER_CALL
    return found;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *result) {
    if (!name || !function)
        return CUDA_ERROR_INVALID_VALUE;
    if (flags > CU_GET_PROC_ADDRESS_LEGACY_STREAM)
        return CUDA_ERROR_NOT_SUPPORTED;
    Entry *found = find_entry(own_name_of(name, version));
    memcpy(function, &found, sizeof found);
    if (result)
        *result = found ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return CUDA_SUCCESS;
}

c2clError_t c2clGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             c2clDriverEntryPointQueryResult *result) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_selected_device(&device)); // in the place of cuInit
    return c2cl_record((c2clError_t)cuGetProcAddress(name, function, (int)version, flags,
                                                     (CUdriverProcAddressQueryResult *)result));
}

c2clError_t c2clGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    c2clDriverEntryPointQueryResult *result) {
    int version;
    C2CL_TRY(c2clRuntimeGetVersion(&version));
    return c2clGetDriverEntryPointByVersion(name, function, (unsigned)version, flags, result);
}
