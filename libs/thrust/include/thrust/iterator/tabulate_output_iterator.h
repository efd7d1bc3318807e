// Stands in for the Thrust header of this name.
#include <thrust/iterator/transform_output_iterator.h>
