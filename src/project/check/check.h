// What `check` makes of a translated tree: a summary, reports for programs, and baselines.
#ifndef CUDA2CL_PROJECT_CHECK_CHECK_H
#define CUDA2CL_PROJECT_CHECK_CHECK_H

#include "project/tree/tree.h"

#include <stdio.h>

typedef struct {
    DiagnosticId id;
    size_t kernels, errors;
    StringList functions; // those that are missing, sorted
} Blocker;

// An estimate of the port, from all that was found, silenced or not.
typedef struct {
    size_t files, clean_files, unparsed_files;
    size_t kernels, clean_kernels;
    LIST(Blocker *) blockers; // the worst first
    StringList transfer_features;
    size_t suppressed, in_baseline; // set by the caller
} Summary;

Summary summarize(const Tree *tree);
void summary_print(FILE *out, const Tree *tree, const Summary *summary);

// formats.c
const char *report_json(const Tree *tree, const Summary *summary);
const char *report_sarif(const Tree *tree, const Summary *summary);

// baseline.c. Both return an exit status.
int baseline_write(const char *path, const Diagnostics *diagnostics);
int baseline_apply(const char *path, Diagnostics *diagnostics, size_t *dropped_count);

#endif
