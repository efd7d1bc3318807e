// Finds the files of a source tree.
#ifndef CUDA2CL_PROJECT_TREE_DISCOVERY_H
#define CUDA2CL_PROJECT_TREE_DISCOVERY_H

#include "project/tree/settings.h"

#define MANIFEST_PATH "cuda2cl/manifest.json" // a folder that has this file is a port

// Adds the files below a folder, in a fixed order and each once, however links lead to it. It
// leaves out hidden and excluded names, CMake's build folders, ports and the output folder.
// `seen` has the real paths of what was found so far. Returns an exit status.
int discover_files(Arena *arena, const Settings *settings, const char *folder, Map *seen,
                   StringList *files);

// Whether the text of a file has a kernel, a launch or a device function.
bool holds_device_code(const char *path);

// The CUDA sources among `files` that seem to include the header, directly or not.
StringList likely_includers(Arena *arena, StringList files, const char *header);

#endif
