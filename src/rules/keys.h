// The one table of the keys that a rule may have. Rows are parsed by it, and the manual's table of
// keys is printed from it.
#ifndef CUDA2CL_RULES_KEYS_H
#define CUDA2CL_RULES_KEYS_H

#include "rules/rules.h"

typedef enum {
    VALUE_NONE,         // a flag: the field is a bool
    VALUE_TEXT,         // a string
    VALUE_CHOICE,       // one of `words`: an enum, in which the first word is 1
    VALUE_SET,          // some of `words`: an unsigned, in which the first word is bit 0
    VALUE_OPERAND,      // the position of an operand: an int
    VALUE_FIRST,        // a flag that stands for the position 0
    VALUE_ID,           // a DiagnosticId
    VALUE_PTX_OPERANDS, // `words` or literals, in order: a PtxSources
} RuleValue;

typedef struct {
    const char *name;
    unsigned kinds; // a bit for each RuleKind that may have it
    RuleValue value;
    size_t field;             // its offset in a Rule
    const char *const *words; // NULL ends them
    const char *meaning;      // for the manual
} RuleKey;

extern const RuleKey rule_keys[]; // a NULL name ends them
extern const char *const rule_kind_names[];

const RuleKey *rule_key_named(const char *name);
// Stores one `key=value` or `flag` in a rule. Returns what is wrong with it, or NULL.
const char *rule_set_attribute(Arena *arena, Rule *rule, const char *column);
// " (did you mean 'x'?)", for the word that is the fewest edits away.
const char *suggest_word(Arena *arena, const char *wrong, const char *const *words);
DiagnosticId parse_diagnostic_id(const char *text); // 0 if it is none

#endif
