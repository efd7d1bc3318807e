// Stands in for the Thrust header of this name, which programs include though it is internal.
#include <thrust/detail/config.h>
