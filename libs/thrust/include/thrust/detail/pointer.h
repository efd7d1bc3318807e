// Stands in for the Thrust header of this name.
#include <thrust/detail/pointers.h>
#include <thrust/iterator/iterator_adaptor.h>
