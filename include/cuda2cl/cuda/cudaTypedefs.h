/* Stands in for the CUDA header of this name. */
#ifndef CUDA2CL_TYPEDEFS_H
#define CUDA2CL_TYPEDEFS_H

#include <cuda2cl/driver.h>

#define C2CL_DRIVER_CALL(name, ...) typedef CUresult (*PFN_##name)(__VA_ARGS__)
#include <cuda2cl/driver/call_list.h>
#undef C2CL_DRIVER_CALL

typedef PFN_cuTensorMapEncodeTiled PFN_cuTensorMapEncodeTiled_v12000;
typedef PFN_cuTensorMapEncodeIm2col PFN_cuTensorMapEncodeIm2col_v12000;

#endif
