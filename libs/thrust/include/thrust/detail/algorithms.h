// Everything that the header of one algorithm brings in. Programs rely on Thrust's headers
// including each other and much of the standard library, and a template that is not used costs
// little.
#ifndef CUDA2CL_THRUST_DETAIL_ALGORITHMS_H
#define CUDA2CL_THRUST_DETAIL_ALGORITHMS_H

#include <thrust/detail/reductions.h>
#include <thrust/detail/reordering.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/memory.h>

#include <cstring>
#include <iostream>
#include <limits>

#endif
