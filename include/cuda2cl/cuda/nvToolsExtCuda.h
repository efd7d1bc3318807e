/* Stands in for the CUDA header of this name. */
#include <cuda2cl/nvtx.h>
