/* Included ahead of every .cu file: what nvcc gives it without an #include. */
#ifndef CUDA2CL_PRELUDE_H
#define CUDA2CL_PRELUDE_H

#include "compiler.h"

#include "host.h"

#include "device.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <utility>

#endif
