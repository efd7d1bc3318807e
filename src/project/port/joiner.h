// Joins the project's own C files into fewer, by writing out their #includes.
#ifndef CUDA2CL_PROJECT_PORT_JOINER_H
#define CUDA2CL_PROJECT_PORT_JOINER_H

#include "support/map.h"
#include "support/text.h"

// Paths are those in the project, such as "include/cuda2cl/host.h".
typedef struct {
    Arena *arena;
    Map texts;           // of all files that can be joined or included, by path
    Map homes;           // for a header that was written into another, the path of that one
    StringList included; // the public headers that the results include, which a port must have
} Joiner;

#define PUBLIC_FOLDER "include/"
#define RUNTIME_FOLDER "src/runtime/"

// Appends a file. Each header below `folder` that it includes and that has no home yet is written
// out in place, and gets `home`. With `folder` NULL, none is.
void joiner_add(Joiner *joiner, Text *out, const char *path, const char *folder, const char *home);
// The path of the public header that a program names so in an #include, or NULL.
const char *joiner_find(const Joiner *joiner, const char *name);

#endif
