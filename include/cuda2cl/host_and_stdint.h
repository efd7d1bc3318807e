/* What a port includes in place of the header of a library that is missing. Programs also rely on
   those for uint64_t. */
#include "host.h"

#include <stdint.h>
