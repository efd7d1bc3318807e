#include "project/nvcc/toolchain.h"

#include "project/report.h"
#include "project/suppressions.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/process.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

// The device link runs it from another folder. Its name may be a link that has a meaning, as with
// ccache, so that is not resolved.
const char *host_compiler(const Toolchain *tools) {
    Arena *arena = tools->arena;
    const char *compiler = tools->options->host_compiler;
    compiler = compiler ? compiler : getenv("NVCC_CCBIN");
    if (!compiler || folder_exists(compiler))
        compiler = compiler ? path_join(arena, compiler, "g++") : "c++";
    return strchr(compiler, '/') ? path_join(arena, path_absolute(arena, "."), compiler) : compiler;
}

StringList host_command(const Toolchain *tools) {
    StringList command = {0};
    PUSH(tools->arena, command, host_compiler(tools));
    strings_append(tools->arena, &command, tools->options->flags.host);
    return command;
}

int prepare_output(const Toolchain *tools, const char *path) {
    int status = protect_inputs(path, tools->inputs);
    if (status == STATUS_OK && !tools->options->is_dry_run)
        clear_output(path);
    return status;
}

int write_output(const Toolchain *tools, const char *path, const char *text) {
    if (!path_within(tools->scratch, path) && protect_inputs(path, tools->inputs) != STATUS_OK)
        return STATUS_FAILURE;
    return file_write_text(path, text) ? STATUS_OK : report_file_failure("write", path);
}

int run_tool(const Toolchain *tools, StringList command, const char *output) {
    if (prepare_output(tools, output) != STATUS_OK)
        return STATUS_FAILURE;
    if (tools->options->is_verbose || tools->options->is_dry_run)
        fprintf(stderr, "#$ %s\n", shell_join(tools->arena, command));
    if (tools->options->is_dry_run)
        return STATUS_OK;
    ProcessResult result = process_run(tools->arena, &(Process){.arguments = command});
    if (result.start_error)
        return report_failure("cannot run '%s': %s", command.items[0],
                              strerror(result.start_error));
    return result.status ? STATUS_FINDINGS : STATUS_OK;
}

const char *scratch_path(Toolchain *tools, const char *name) {
    return arena_printf(tools->arena, "%s/%d-%s", tools->scratch, ++tools->scratch_count, name);
}

int report_translation(const Toolchain *tools, Translation *translation) {
    Diagnostics *diagnostics = &translation->diagnostics;
    diagnostics_sort(diagnostics);
    drop_suppressed(diagnostics, SEVERITY_WARNING);
    // Each build translates anew, so no branch is missed.
    size_t kept = 0;
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list)
        if (diagnostic->id != DIAG_INACTIVE_CUDA)
            diagnostics->list.items[kept++] = diagnostic;
    diagnostics->list.count = kept;
    if (diagnostics->error_count || !tools->options->is_quiet)
        report_text(stderr, tools->rules, diagnostics);
    return diagnostics_status(diagnostics);
}
