// Each header of an NVIDIA library gets one error, with or without a toolkit on this machine.
#include <cublas_v2.h>            // expect: C2CL0300
#include <cuda.h>
#include <cuda_egl_interop.h>     // expect: C2CL0311
#include <cudnn.h>                // expect: C2CL0305
#include <cufft.h>                // expect: C2CL0301
#include <curand_kernel.h>        // expect: C2CL0302
#include <cusparse.h>             // expect: C2CL0303
#include <nccl.h>                 // expect: C2CL0306
