/* Stands in for the CUDA header of this name. */
#include <curand_kernel.h>
