// Lays out the files of a port. Nothing here writes.
#ifndef CUDA2CL_PROJECT_PORT_PORT_H
#define CUDA2CL_PROJECT_PORT_PORT_H

#include "project/port/manifest.h"
#include "project/tree/tree.h"

typedef struct {
    Tree *tree;
    const char *folder;   // absolute
    const char *external; // the folder that `external/` mirrors, or NULL
    PortFileList files;
    Map by_path, folders; // of the files, within the port
    StringList programs;
    const char *problem; // the first reason why it cannot be written, or NULL
} Port;

// Members with errors are left out.
Port *port_plan(Tree *tree, const char *folder);

bool is_translated(const Member *member);
// The path in the port of the file that the host compiler gets.
const char *port_host_path(const Port *port, const Member *member);
// Where a flag's file or folder lies in the port, or NULL if it has nothing of it.
const char *port_flag_path(const Port *port, PreprocessorFlag flag);

// build_file.c. The text of CMakeLists.txt; it also sets `programs`.
const char *port_build_file(Port *port);

#endif
