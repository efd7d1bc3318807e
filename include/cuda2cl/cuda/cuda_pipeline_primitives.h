/* Stands in for the CUDA header of this name. */
#include "cuda_pipeline.h"
