// Files of this project that are compiled into the program.
#ifndef CUDA2CL_SUPPORT_EMBEDDED_H
#define CUDA2CL_SUPPORT_EMBEDDED_H

#include <stddef.h>

#define STAND_IN_FOLDER "include/cuda2cl/cuda/" // our versions of CUDA's headers

typedef struct {
    const char *path; // from the project's root, such as "rules/math.rules"
    const char *text; // ends in a NUL that `size` does not count
    size_t size;
} EmbeddedFile;

// LICENSE, all of rules/, include/, src/device/, src/runtime/ and templates/, and then the rules
// and headers of libs/. Those headers have paths in STAND_IN_FOLDER. A NULL path ends it.
extern const EmbeddedFile embedded_files[];

#endif
