// The rule table. docs/rules.md describes the file format.
#ifndef CUDA2CL_RULES_RULES_H
#define CUDA2CL_RULES_RULES_H

#include "support/diagnostics.h"

typedef enum {
    RULE_QUALIFIER,
    RULE_VARIABLE, // a built-in variable of device code, such as threadIdx.x
    RULE_DEVICE,   // a device function; its form is a whole prototype
    RULE_FUNCTION, // a host function
    RULE_TYPE,
    RULE_CONSTANT,
    RULE_HEADER,
    RULE_SYNTAX,
    RULE_PTX,
    RULE_DIAGNOSTIC, // form: the ID; replacement: its name
    RULE_KIND_COUNT
} RuleKind;

typedef struct {
    const char *key, *value;
} RuleAttribute;

typedef struct Rule {
    RuleKind kind;
    const char *form;        // as written in CUDA
    const char *name;        // the form, or the function's name within a prototype
    const char *replacement; // "" where the construct is refused or simply dropped
    LIST(RuleAttribute) attributes;
    DiagnosticId refusal; // from `refuse=`; 0 where the construct translates
    Location location;
    size_t index; // in Rules.all
    struct Rule *next_overload;
} Rule;

typedef struct {
    Arena *arena;
    LIST(Rule *) all;
    Map by_name[RULE_KIND_COUNT];
    LIST(Rule *) patterns; // rows whose name has a `*`
} Rules;

// The table that is compiled into the program.
Rules *rules_load_builtin(Arena *arena, Diagnostics *diagnostics);
// Adds the rows of one file. A row replaces an earlier one of the same kind and form.
bool rules_add(Rules *rules, Diagnostics *diagnostics, const char *path, const char *text,
               size_t size);

// The first row of that name, else the first pattern that matches it, else NULL.
const Rule *rules_find(const Rules *rules, RuleKind kind, const char *name);
const Rule *rules_find_diagnostic(const Rules *rules, DiagnosticId id);
// The names that are refused with a code such as "C2CL0300".
StringList rules_refused_with(Arena *arena, const Rules *rules, const char *code);
const char *rule_kind_name(RuleKind kind);
// The value of `key=value`, "" for a bare `key`, and NULL where the row has neither.
const char *rule_attribute(const Rule *rule, const char *key);
// Reports the use of a refused construct, with the row's advice.
void rule_refuse(const Rule *rule, Diagnostics *diagnostics, Location location, const char *name);

#endif
