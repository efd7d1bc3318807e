// Our versions of NVIDIA's compiled libraries, as far as a port uses them.
#ifndef CUDA2CL_PROJECT_PORT_LIBRARIES_H
#define CUDA2CL_PROJECT_PORT_LIBRARIES_H

#include "project/port/plan.h"

#define PORT_LIBRARIES OWN_FOLDER "libraries/"

typedef unsigned LibrarySet;

// The library that a word of C or C++ names a part of; `after` is the text that follows it.
LibrarySet library_of_word(const char *word, const char *after);
// The one to which a header of ours, or a file of a port, belongs.
LibrarySet library_of_path(const char *path);
const char *installed_libraries(Arena *arena); // their folder
// The files of those and of what they need, with their paths in a port. False if they are not
// installed.
bool library_files(Arena *arena, LibrarySet libraries, PortFileList *files);

#endif
