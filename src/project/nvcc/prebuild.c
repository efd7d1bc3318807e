// Has a linked program or library build its kernels into the folder that ships with it. The runtime
// in that file does the work, and ends the process before any of the file's own code runs.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "project/nvcc/nvcc.h"

#include "support/files.h"
#include "support/status.h"
#include "support/text.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Only a runtime that can ship its builds has this text. Any other file would simply run.
static const char mark_of_runtime[] = "Building kernels: %d of %d";

static bool has_interpreter(const char *bytes, size_t size) {
    Elf64_Ehdr file;
    Elf64_Phdr part;
    memcpy(&file, bytes, sizeof file);
    for (size_t i = 0; i < file.e_phnum && file.e_phoff < size; i++) {
        size_t offset = file.e_phoff + i * sizeof part;
        if (offset + sizeof part > size)
            break;
        memcpy(&part, bytes + offset, sizeof part);
        if (part.p_type == PT_INTERP)
            return true;
    }
    return false;
}

static void start_file(const char *path, bool is_program, bool is_tuned) {
    setenv("CUDA2CL_PREBUILD_TUNED", is_tuned ? "1" : "0", 1);
    setenv("CUDA2CL_PREBUILD", path, 1);
    if (is_program) {
        execl(path, path, (char *)NULL);
        report_file_failure("run", path);
    } else {
        report_failure("cannot build the kernels of '%s': %s", path,
                       dlopen(path, RTLD_LAZY) ? "its runtime did not start" : dlerror());
    }
    _exit(STATUS_FAILURE);
}

int prebuild_kernels(Arena *arena, const char *name, PrebuildRequest request) {
    size_t size = 0;
    const char *path = path_absolute(arena, name), *bytes = file_read(arena, path, &size);
    if (!bytes)
        return report_file_failure("read", name);
    if (size < sizeof(Elf64_Ehdr) || memcmp(bytes, ELFMAG, SELFMAG) != 0 ||
        !memmem(bytes, size, mark_of_runtime, strlen(mark_of_runtime)))
        return request == PREBUILD_ANY
                   ? STATUS_OK
                   : report_failure(
                         "'%s' does not hold this release's runtime; name the program or the "
                         "shared library that the kernels were linked into",
                         name);
    const char *folder = arena_printf(arena, "%s.kernels", path);
    if (!folder_make(folder) || access(folder, W_OK) != 0)
        return report_file_failure("write to", folder);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        start_file(path, has_interpreter(bytes, size), request == PREBUILD_TUNED);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return report_file_failure("run", name);
    return !WIFEXITED(status) || WEXITSTATUS(status) > STATUS_FINDINGS ? STATUS_FAILURE
                                                                       : WEXITSTATUS(status);
}
