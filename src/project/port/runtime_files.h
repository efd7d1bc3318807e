// The part of a port that is ours: as much of the runtime and of the headers as its code uses.
#ifndef CUDA2CL_PROJECT_PORT_RUNTIME_FILES_H
#define CUDA2CL_PROJECT_PORT_RUNTIME_FILES_H

#include "project/port/plan.h"

typedef struct RuntimeUse RuntimeUse;

RuntimeUse *runtime_use_new(Arena *arena, const Rules *rules);
// Takes what C or C++ text names, in any branch of an #if.
void runtime_use_text(RuntimeUse *use, const char *text);
void runtime_use_file(RuntimeUse *use, const char *path);
void runtime_use_descriptor(RuntimeUse *use, const char *path); // of any version
// Takes one of our headers by its name in an #include.
void runtime_use_header(RuntimeUse *use, const char *name);
// Takes what a port has under this path.
void runtime_use_again(RuntimeUse *use, const char *port_path);
// Takes the compiled libraries that all of that uses. False if one is not installed.
bool runtime_use_libraries(RuntimeUse *use);
void runtime_ignore_libraries(RuntimeUse *use);
void runtime_use_all(RuntimeUse *use);

PortFileList runtime_files(RuntimeUse *use);
// Whether a path within a port is one that `runtime_files` gives, in this release or an earlier
// one.
bool is_runtime_path(const char *port_path);

#endif
