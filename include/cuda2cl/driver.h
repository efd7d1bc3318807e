/* What a port includes in place of cuda.h. */
#ifndef CUDA2CL_DRIVER_H
#define CUDA2CL_DRIVER_H

/* Programs test this to learn whether the driver API is declared. */
#define __cuda_cuda_h__

#include "driver/calls.h"
#include "host.h"

#include <stdlib.h>

#endif
