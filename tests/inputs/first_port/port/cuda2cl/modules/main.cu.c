#include <cuda2cl/module.h>

static const C2clParameter c2cl_main_1e54f1eb_parameters0[] = {
    {C2CL_BUFFER, "value", 4, "i", C2CL_WRITTEN | C2CL_MAY_RESTRICT},
};
static const C2clKernel c2cl_main_1e54f1eb_kernels[] = {
    {"scale", NULL, NULL,
     "scale", "_Z5scalePi", "main.cu", 3,
     c2cl_main_1e54f1eb_parameters0, 1, 0, 0, 0, C2CL_INDEPENDENT_THREADS},
};

#ifdef __cplusplus
extern "C" {
#endif
extern const char c2cl_main_1e54f1eb_source[];
extern const C2clModule c2cl_main_1e54f1eb;
#ifdef __cplusplus
}
#endif

const C2clModule c2cl_main_1e54f1eb = {
    C2CL_MODULE_VERSION, "main.cu", c2cl_main_1e54f1eb_source, 0x6e91e420d1eb5443ULL,
    c2cl_main_1e54f1eb_kernels, 1, NULL, 0, 0};

/* The build makes this file from the .cl file. */
const char c2cl_main_1e54f1eb_source[] = {
#include "opencl_source.inc"
};
