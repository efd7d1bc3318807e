#include "passes/passes.h"

#include "passes/analysis/analysis.h"
#include "passes/lower/lower.h"
#include "passes/memory/memory.h"
#include "passes/names/names.h"
#include "passes/ptx/ptx.h"
#include "passes/warps/warps.h"

static void (*const passes[])(Pass *) = {
    refuse_recursion,     pass_by_value,     expand_trivial_calls,   hoist_statements,
    run_destructors,      lower_layout,      clamp_shifts,           clamp_conversions,
    place_variables,      classify_assembly, add_portable_forms,     rejoin_after_barriers,
    infer_address_spaces, thread_variables,  lower_kernel_arguments, reach_components,
    allow_type_punning,   describe_forms,    assign_names,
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
