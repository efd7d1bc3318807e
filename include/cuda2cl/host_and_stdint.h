/* What a port includes in place of cuda.h, on which programs also rely for uint64_t. */
#include "host.h"

#include <stdint.h>
