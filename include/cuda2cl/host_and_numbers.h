/* What a port includes in place of the header of a numerical library, on which programs rely for
   the types of numbers. */
#include <cuda2cl/host_and_stdint.h>

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
