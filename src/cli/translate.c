// `cuda2cl translate`.
#include "cli/commands.h"

#include "cli/options.h"
#include "passes/passes.h"
#include "project/port/port.h"
#include "project/report.h"
#include "project/suppressions.h"
#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/strings.h"

static const char usage[] =
    "Usage: cuda2cl translate PATH... -o DIR [OPTIONS]\n"
    "Writes an OpenCL port of files or folders, with a CMakeLists.txt.\n\n"
    "  -o DIR                   where the port goes\n"
    "  --force                  overwrite files that were edited by hand\n"
    "  --keep-edits             leave such files as they are, and write the others\n"
    "  --dump-after=PASS|all    print the tree of device code after a pass\n";

// A port may lie inside the input, but only in a folder that holds nothing else.
static int check_output(Arena *arena, const NvccOptions *options) {
    if (!options->output || !*options->output)
        return report_failure("name the port's folder with -o; see `cuda2cl translate --help`");
    const char *output = path_absolute(arena, options->output);
    if (file_exists(output))
        return report_failure("the output '%s' is a file, not a folder", options->output);
    StringList names = {0};
    folder_list(arena, output, &names);
    bool is_foreign = names.count && !file_exists(path_join(arena, output, MANIFEST_PATH));
    FOR_EACH (const char, given, options->inputs) {
        const char *input = path_absolute(arena, given);
        if (path_within(output, input))
            return report_failure("the output folder '%s' holds the input '%s'", options->output,
                                  given);
        if (path_within(input, output) && is_foreign)
            return report_failure("the output folder '%s' is part of the input '%s'",
                                  options->output, given);
        if (path_within(input, output))
            fprintf(stderr,
                    "cuda2cl: note: the output folder '%s' is inside the input, and is "
                    "not read\n",
                    options->output);
    }
    return STATUS_OK;
}

static int write_port(Tree *tree, EditPolicy policy) {
    const char *folder = tree->settings->nvcc.output;
    size_t translated = 0;
    FOR_EACH (Member, member, tree->members)
        translated += is_translated(member);
    Port *port = translated ? port_plan(tree, folder) : NULL;
    diagnostics_sort(&tree->diagnostics);
    drop_suppressed(&tree->diagnostics, SEVERITY_WARNING);
    report_text(stderr, tree->rules, &tree->diagnostics);
    if (!port)
        return diagnostics_status(&tree->diagnostics);
    PortResult result = {0};
    int status = port_write(port, policy, &result);
    if (status != STATUS_OK)
        return status;
    printf("Translated %zu of %zu source files into %s (%zu files written).\n", translated,
           tree->members.count, folder, result.written_count);
    FOR_EACH (const char, program, result.programs)
        printf("%s%s%s", program_index ? " " : "Programs: ", program,
               program_index + 1 == result.programs.count ? "\n" : "");
    return diagnostics_status(&tree->diagnostics);
}

static int check_stage(Arena *arena, const char *stage) {
    StringList names = stage_names(arena);
    if (!stage || equals(stage, "all") || strings_contain(names, stage))
        return STATUS_OK;
    Text list = {.arena = arena};
    FOR_EACH (const char, name, names)
        text_printf(&list, "%s, ", name);
    return report_failure("--dump-after takes %sor all, not '%s'", list.bytes, stage);
}

static int translate(Arena *arena, int argc, char **argv) {
    Settings settings = {0};
    bool force = false, keeps_edits = false;
    const CommandOption options[] = {{"--force", .flag = &force},
                                     {"--keep-edits", .flag = &keeps_edits},
                                     {"--dump-after", .value = &settings.dump_after},
                                     {"--output", .value = &settings.nvcc.output},
                                     {0}};
    int status = read_settings(arena, argc, argv, options, usage, &settings);
    if (status != STATUS_OK || settings.nvcc.mode == NVCC_HELP)
        return status;
    if (force && keeps_edits)
        return report_failure("--force and --keep-edits contradict each other");
    Tree tree;
    if (check_stage(arena, settings.dump_after) != STATUS_OK ||
        check_output(arena, &settings.nvcc) != STATUS_OK ||
        tree_translate(arena, &settings, false, &tree) != STATUS_OK)
        return STATUS_FAILURE;
    if (!tree.members.count)
        return report_failure("no source files in '%s'; a header is translated with the sources "
                              "that include it",
                              path_for_display(arena, tree.root));
    return write_port(&tree, force ? EDITS_OVERWRITE : keeps_edits ? EDITS_KEEP : EDITS_STOP);
}

int command_translate(int argc, char **argv) { return with_arena(translate, argc, argv); }
