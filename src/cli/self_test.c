// `cuda2cl devices --test`: builds templates/self_test.cu as any program would be, and runs each of
// its checks in a process of its own, since a faulty driver may crash or hang.
#include "cli/commands.h"

#include "support/embedded.h"
#include "support/files.h"
#include "support/process.h"
#include "support/strings.h"

#include <stdio.h>

enum { NO_SUCH_CHECK = 3, SECONDS_PER_CHECK = 20 };

static const char *build_program(Arena *arena) {
    const EmbeddedFile *file = embedded_files;
    while (!equals(file->path, "templates/self_test.cu"))
        file++;
    const char *folder = folder_temporary(arena);
    Process build = {.folder = folder};
    STRINGS_ADD(arena, &build.arguments, path_of_program(arena), "nvcc", "self_test.cu", "-o",
                "self_test");
    if (!folder || !file_write_text(path_join(arena, folder, "self_test.cu"), file->text)) {
        report_file_failure("write to the temporary folder", "$TMPDIR");
        return NULL;
    }
    return process_run(arena, &build).status == 0 ? path_join(arena, folder, "self_test") : NULL;
}

static ProcessResult run_program(Arena *arena, const char *program, const char *argument) {
    Process run = {.capture_output = true, .capture_errors = true, .time_limit = SECONDS_PER_CHECK};
    STRINGS_ADD(arena, &run.arguments, program, argument);
    return process_run(arena, &run);
}

static void print_check(Arena *arena, ProcessResult result) {
    StringList lines =
        split_lines(arena, arena_printf(arena, "%s%s", result.output, result.errors));
    printf("%-9s %s\n",
           result.timed_out ? "TIMED OUT"
           : result.signal  ? "CRASHED"
           : result.status  ? "FAILED"
                            : "passed",
           lines.count ? lines.items[0] : "");
    for (size_t i = 1; result.status && i < lines.count; i++)
        if (*lines.items[i])
            printf("          %s\n", lines.items[i]);
    fflush(stdout);
}

int test_device(Arena *arena) {
    fflush(stdout);
    const char *program = build_program(arena);
    if (!program)
        return STATUS_FAILURE;
    ProcessResult result = run_program(arena, program, NULL);
    if (result.status)
        return report_failure("the device cannot be used: %s", result.errors);
    printf("\ncuda2cl " CUDA2CL_VERSION " tests %s\n", result.output);
    int count = 0, failed = 0;
    for (;; count++) {
        result = run_program(arena, program, arena_printf(arena, "%d", count));
        if (result.status == NO_SUCH_CHECK || (result.status && !*result.output))
            break;
        print_check(arena, result);
        failed += result.status != 0;
    }
    if (result.status != NO_SUCH_CHECK)
        return report_failure("the test program does not start: %s", result.errors);
    printf("\n%d of %d checks passed.%s\n", count - failed, count,
           failed ? " Attach all of this output to a bug report." : "");
    return failed ? STATUS_FINDINGS : STATUS_OK;
}
