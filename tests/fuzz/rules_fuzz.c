// Any bytes as a rule file. Whatever rows it yields must be found again, and be fit for printing.
#include "emit/reference_pages.h"
#include "frontend/host/host.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Rules rules = {.arena = arena};
    Diagnostics diagnostics = {.arena = arena};
    bool ok = rules_add(&rules, &diagnostics, "fuzz.rules", (const char *)data, size);
    if (ok != (diagnostics.error_count == 0))
        abort();
    FOR_EACH (Rule, rule, rules.all)
        if (!rules_find(&rules, rule->kind, rule->name))
            abort();
    generate_names_header(arena, &rules);
    emit_support_page(arena, &rules);
    emit_diagnostics_page(arena, &rules);
    arena_free(arena);
    return 0;
}
