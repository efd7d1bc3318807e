/* Stands in for the CUDA header of this name, without callbacks and several GPUs. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include <cufft.h>

C2CL_BEGIN_C
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType in_type,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType out_type, long long batch, size_t *bytes,
                                cudaDataType execution);
cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction);
C2CL_END_C

#endif
