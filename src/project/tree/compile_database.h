// compile_commands.json, as CMake and Bear write it.
#ifndef CUDA2CL_PROJECT_TREE_COMPILE_DATABASE_H
#define CUDA2CL_PROJECT_TREE_COMPILE_DATABASE_H

#include "project/source.h"

typedef struct {
    Source source; // with absolute paths, and no `id`
    bool is_from_nvcc;
    bool has_other_macros; // another command compiles the file with other -D flags
} CompileCommand;

typedef struct {
    LIST(CompileCommand *) commands; // one a file
    Map by_path;
    StringList files; // the database itself, and the options files that it names
} CompileDatabase;

// `path` is the file or its folder. NULL after a message.
CompileDatabase *compile_database_read(Arena *arena, const char *path);

#endif
