// The one way from a source file to its translation. Every command goes through it.
#ifndef CUDA2CL_PROJECT_PIPELINE_H
#define CUDA2CL_PROJECT_PIPELINE_H

#include "frontend/host/host.h"
#include "frontend/parse/inputs.h"
#include "frontend/parse/library_calls.h"
#include "project/lint.h"
#include "project/source.h"

#include <stdatomic.h>

typedef struct {
    const Source *source;
    SourceList others;           // parsed only if it needs device code that it does not define
    bool may_defer;              // missing device code is left for link time
    bool is_lint;                // adds what `check` reports, and drops the generated text
    bool keeps_api_names;        // for a copy that only the host compiler reads
    bool wants_image;            // in the place of the descriptor and the host code
    bool wants_twins;            // for a port that may be edited
    const DeviceProfile *device; // that `check` is asked about, or NULL
    const char *dump_after;      // the stage after which the IR is printed, "all" or NULL
} Job;

typedef struct {
    const char *name;
    Location location;
    DiagnosticId blocker; // 0 if it translates
} KernelStatus;

typedef LIST(KernelStatus *) KernelStatusList;

typedef struct {
    Diagnostics diagnostics;         // with absolute paths
    HostCode host;                   // empty for a source that an object carries
    ParseInputs inputs;              // empty for `check`
    const char *opencl, *descriptor; // NULL after an error, if deferred, and for C and C++
    const char *twins;               // from emit_twins, if the job wants them
    bool is_deferred;
    bool is_parsed; // false where it is not known what the file holds
    KernelStatusList kernels;
    MissingFunctionList missing_functions;
    StringList transfer_features;
    StringList exported_names, lowered_names; // as in IrModule
} Translation;

// Runs in this process and in the source's folder. Commands call translate_all (workers.h).
// `has_parsed` is set once Clang has read the file.
Translation *pipeline_run(Arena *arena, const Rules *rules, const Job *job,
                          atomic_bool *has_parsed);

// The built-in rules and those of the files, or NULL after a message.
Rules *load_rules(Arena *arena, StringList files);

#endif
