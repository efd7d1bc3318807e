/* Stands in for the CUDA header of this name. */
#include <cuda2cl/runtime/data_types.h>
