#include "support/outputs.h"

#include "support/files.h"
#include "support/status.h"
#include "support/text.h"

#include <sys/stat.h>
#include <unistd.h>

bool is_same_file(const char *a, const char *b) {
    struct stat x, y;
    bool has_a = stat(a, &x) == 0, has_b = stat(b, &y) == 0;
    if (has_a || has_b)
        return has_a && has_b && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
    Arena *arena = arena_new();
    bool is_same = equals(path_absolute(arena, a), path_absolute(arena, b));
    arena_free(arena);
    return is_same;
}

static const char *find_same(const char *output, StringList paths) {
    if (!output || file_is_stream(output))
        return NULL;
    FOR_EACH (const char, path, paths)
        if (is_same_file(output, path))
            return path;
    return NULL;
}

int protect_inputs(const char *output, StringList inputs) {
    const char *input = find_same(output, inputs);
    return input ? report_failure("'%s' is both an input and the output; choose another name "
                                  "than '%s'",
                                  input, output)
                 : STATUS_OK;
}

int protect_files(StringList outputs, StringList inputs) {
    FOR_EACH (const char, output, outputs) {
        if (protect_inputs(output, inputs) != STATUS_OK)
            return STATUS_FAILURE;
        if (find_same(output, (StringList){outputs.items, output_index, 0}))
            return report_failure("'%s' is named for two outputs", output);
    }
    return STATUS_OK;
}

void clear_output(const char *path) {
    if (path && !equals(path, "-") && !file_is_stream(path))
        unlink(path);
}
