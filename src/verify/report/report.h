// The reports of `verify`.
#ifndef CUDA2CL_VERIFY_REPORT_H
#define CUDA2CL_VERIFY_REPORT_H

#include "support/json.h"
#include "support/text.h"
#include "verify/report/timings.h"

typedef struct {
    const char *name;
    const Comparison *comparison;
    Timings timings;
} Report;

// Cells of text, for the terminal and the page alike. The first row is the heading.
typedef LIST(StringList) Table;

const char *report_verdict(const Report *report); // one word, in capitals
Table report_scores(const Report *report);
Table report_times(const Report *report);
StringList report_time_remarks(const Report *report);
const char *finding_place(Arena *arena, const Finding *finding); // "file:line: ", or ""

void report_print(const Report *report);
void print_table(Table table);
json_t *report_as_json(const Report *report);
const char *report_as_junit(const Report *report);
const char *report_as_html(const Report *report);

// For XML and HTML, in text and in attributes.
const char *as_markup(Arena *arena, const char *text);
// Reports a failure. A NULL path writes nothing.
bool save_report(const char *path, const char *text);

#endif
