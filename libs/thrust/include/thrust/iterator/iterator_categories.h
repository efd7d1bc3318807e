// Stands in for the Thrust header of this name.
#include <thrust/iterator/iterator_traits.h>
