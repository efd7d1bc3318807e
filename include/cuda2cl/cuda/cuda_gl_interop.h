/* Stands in for the CUDA header of this name, which programs often include without using it. Its
 * own names are refused where they occur. */
#include <cuda2cl/host.h>
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
