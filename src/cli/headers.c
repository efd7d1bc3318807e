// `cuda2cl headers`: the headers that C and C++ files need when they call CUDA's runtime and are
// compiled without cuda2cl.
#include "cli/commands.h"

#include "project/pipeline.h"
#include "support/embedded.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: cuda2cl headers DIR\n"
    "Writes the runtime's headers and the stand-ins for CUDA's. A compiler\n"
    "needs -isystem DIR -isystem DIR/cuda2cl/cuda.\n";

// A header that is already right keeps its date, so that nothing is rebuilt.
static int write_header(Arena *arena, const char *folder, const char *name, const char *text) {
    const char *path = path_join(arena, folder, name);
    const char *present = file_exists(path) ? file_read(arena, path, NULL) : NULL;
    if (present && equals(present, text))
        return STATUS_OK;
    const char *link = path_link_within(arena, folder, name);
    if (link)
        return report_failure("'%s' is a link, and cuda2cl writes through none; remove it", link);
    return file_replace(path, text, strlen(text), -1) ? STATUS_OK
                                                      : report_file_failure("write", path);
}

static int headers(Arena *arena, int argc, char **argv) {
    if (argc != 2 || *argv[1] == '-') {
        bool wants_help = argc == 2 && equals(argv[1], "--help");
        fputs(usage, wants_help ? stdout : stderr);
        return wants_help ? STATUS_OK : STATUS_FAILURE;
    }
    const Rules *rules = load_rules(arena, (StringList){0});
    if (!rules)
        return STATUS_FAILURE;
    int status =
        write_header(arena, argv[1], "cuda2cl/names.h", generate_names_header(arena, rules));
    for (const EmbeddedFile *file = embedded_files; file->path && status == STATUS_OK; file++)
        if (starts_with(file->path, "include/"))
            status = write_header(arena, argv[1], file->path + strlen("include/"), file->text);
    return status;
}

int command_headers(int argc, char **argv) { return with_arena(headers, argc, argv); }
