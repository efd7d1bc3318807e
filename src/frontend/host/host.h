// What has to change in a unit's files for a plain C or C++ compiler to build its host code.
// This is what the folder offers; editor.h is what its own files share.
#ifndef CUDA2CL_FRONTEND_HOST_HOST_H
#define CUDA2CL_FRONTEND_HOST_HOST_H

#include "frontend/parse/headers.h"
#include "frontend/parse/parse.h"
#include "ir/ir.h"
#include "support/edits.h"

// An active #include of another of the user's files.
typedef struct {
    size_t offset, length; // of the name with its quotes or brackets, or of the macro that gives it
    const char *target;    // a HostFile.path
    bool varies;           // a macro gives the name, and another name at other times
} HostInclude;

typedef struct {
    const char *path; // absolute, with links resolved
    const char *original;
    size_t size;
    // For a header that several units include, join their lists and call edits_apply once.
    EditList edits;
    LIST(HostInclude) includes;
    bool is_system;     // a library's header that is found through -isystem or by default
    bool needs_rewrite; // false where the original would compile too, through the stand-in headers
} HostFile;

typedef struct {
    LIST(HostFile *) files; // the main file, then the headers of the user and of CUDA libraries
    const char *trailer;    // registers kernels and variables; goes after the main file's text
    bool has_main;
    bool uses_cuda;   // false for a C or C++ file that needs nothing of ours
    bool needs_cxx14; // the trailer names a lambda or a local type, which C++11 cannot
} HostCode;

// `module` is what frontend_import gave, before or after the passes, and `symbol` the name of its
// descriptor. Both are NULL for a C or C++ file. The result outlives frontend_close.
HostCode *frontend_host_code(Unit *unit, const IrModule *module, const char *symbol);

#endif
