// The files of a port before they are written, as the files of this folder share them.
#ifndef CUDA2CL_PROJECT_PORT_PLAN_H
#define CUDA2CL_PROJECT_PORT_PLAN_H

#include "project/port/port.h"

#define OWN_FOLDER "cuda2cl/"
#define MODULE_FOLDER OWN_FOLDER "modules/"
// A descriptor without this line is of version 1. templates/port.cmake looks for it too.
#define VERSION_LINE "#define C2CL_DESCRIPTOR_VERSION"

typedef struct {
    const char *path;   // within the port
    const char *text;   // NULL for a copy
    const char *origin; // the user's file that it comes from and has its permissions of, or NULL
} PortFile;

typedef LIST(PortFile *) PortFileList;

struct Port {
    Tree *tree;
    const char *name;     // its folder, as the user gave it
    const char *folder;   // absolute
    const char *external; // the folder that `external/` mirrors, or NULL
    PortFileList files;   // all but the runtime's
    Map by_path, folders; // of the files, within the port
    StringList programs;
    const char *problem; // the first reason why it cannot be written, or NULL
};

// Notes why the port cannot be written, as in "'PATH' PROBLEM".
void port_complain(Port *port, const char *problem, const char *path);
// The path in the port of the file that the host compiler gets.
const char *port_host_path(const Port *port, const Member *member);
// Where a flag's file or folder lies in the port, or NULL if it has nothing of it.
const char *port_flag_path(const Port *port, PreprocessorFlag flag);

// build_file.c. The text of CMakeLists.txt; it also sets `programs`.
const char *port_build_file(Port *port);

// blank_lines.c. C or C++ with `#line` in place of long runs of blank lines.
const char *without_blank_runs(Arena *arena, const char *text);

#endif
