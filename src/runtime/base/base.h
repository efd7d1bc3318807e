// What every other folder builds on: errors and messages, and the runtime's place in its process.
#ifndef CUDA2CL_RUNTIME_BASE_BASE_H
#define CUDA2CL_RUNTIME_BASE_BASE_H

#include "runtime/base/process.h"
#include "runtime/base/status.h"

#endif
