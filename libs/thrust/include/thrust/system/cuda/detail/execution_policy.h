// Stands in for the Thrust header of this name.
#include <thrust/detail/policies.h>
