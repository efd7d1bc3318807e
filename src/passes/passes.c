#include "passes/passes.h"

static void (*const passes[])(Pass *) = {
    refuse_recursion, pass_by_value,          expand_trivial_calls,  hoist_statements,
    run_destructors,  lower_layout,           clamp_shifts,          clamp_conversions,
    place_variables,  add_portable_variants,  rejoin_after_barriers, infer_address_spaces,
    thread_variables, lower_kernel_arguments, allow_type_punning,    assign_names,
};

bool run_passes(Pass *pass) {
    size_t error_count = pass->diagnostics->error_count;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        passes[i](pass);
        if (pass->diagnostics->error_count > error_count)
            return false;
    }
    return true;
}
