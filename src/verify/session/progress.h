// Tells on standard error what a long step is doing.
#ifndef CUDA2CL_VERIFY_PROGRESS_H
#define CUDA2CL_VERIFY_PROGRESS_H

#include "support/process.h"

// Runs a process. A terminal shows the step with a clock; a log gets a line every 20 seconds.
ProcessResult run_with_progress(Arena *arena, const Process *process, const char *step);

#endif
