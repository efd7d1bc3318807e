#include "qualifiers.h"

#include "kernels.h"
