// Stands in for the Thrust header of this name.
#include <thrust/system_error.h>
