/* Stands in for the CUDA header of this name. */
#include <cusparse.h>
