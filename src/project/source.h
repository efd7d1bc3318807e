// A file to translate, with the compiler flags that bear on it.
#ifndef CUDA2CL_PROJECT_SOURCE_H
#define CUDA2CL_PROJECT_SOURCE_H

#include "frontend/frontend.h"

// -I, -iquote, -isystem, -idirafter, -include, -D or -U.
typedef struct {
    const char *option, *value;
} PreprocessorFlag;

typedef enum { CHOICE_NONE, CHOICE_FALSE, CHOICE_TRUE } Choice;

typedef struct {
    LIST(PreprocessorFlag) preprocessor;
    StringList host;      // for the host compiler alone
    const char *standard; // such as "c++17", or NULL
    int architecture;     // such as 900, or 0
    bool fast_math, is_relocatable, forbids_contraction, has_line_directives;
    Choice flushes_denormals, precise_division, precise_square_root; // they win over fast_math
} CompileFlags;

typedef struct {
    const char *folder; // what the paths here are relative to; NULL: the current folder
    const char *path;
    const char *id; // tells it from the other sources of a program
    Language language;
    CompileFlags flags;
    const char *host_compiler; // NULL: the usual one. It is run, so it never comes from a file.
    // For a source that an object carries: the file that tells Clang where the copies lie, and the
    // ParseInputs.fingerprint that it had when it was compiled.
    const char *overlay, *fingerprint;
} Source;

typedef LIST(Source *) SourceList;

// Whether the extension is that of a source file.
bool source_language(const char *path, Language *language);
bool is_header_name(const char *path);
const char *source_absolute_path(Arena *arena, const Source *source);
// The name of the C2clModule that describes its kernels.
const char *source_symbol(Arena *arena, const Source *source);
ParseRequest source_parse_request(Arena *arena, const Source *source);

bool flag_names_folder(PreprocessorFlag flag);
// Whether a host flag changes what the source means, as -funsigned-char does.
bool host_flag_changes_meaning(const char *flag);
// The -std value that suits the language, or NULL.
const char *flags_standard(const CompileFlags *flags, Language language, bool needs_cxx14);
// The -D that tells the host compiler of a CUDA file its architecture, or NULL.
const char *architecture_option(Arena *arena, const Source *source);
// `more` after `flags`, and winning where only one can.
CompileFlags flags_join(Arena *arena, const CompileFlags *flags, const CompileFlags *more);
// A copy whose paths, which are relative to `from`, are relative to `to`, or absolute if it is
// NULL.
CompileFlags flags_rebase(Arena *arena, const CompileFlags *flags, const char *from,
                          const char *to);

#endif
