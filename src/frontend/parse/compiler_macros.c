// nvcc has the host compiler preprocess both sides of a file, so `#ifdef __clang__`, `__GNUC__`,
// `__OPTIMIZE__` or `__AVX2__` select the same code on each. To match that, a header that is read
// after our prelude takes away clang's predefined macros and defines the host compiler's. By then
// the C and C++ libraries have configured themselves for clang, which is what parses them.
#include "frontend/clang/cursors.h"
#include "frontend/parse/unit.h"
#include "support/files.h"
#include "support/memo.h"
#include "support/process.h"
#include "support/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define DEFINE "#define "
#define PROBE_FILE "/cuda2cl/empty.cu"

enum { TIME_LIMIT_SECONDS = 30 };

// Flags may come from a compile database, and must not make the compiler load or write anything.
static bool may_set_macros(const char *flag) {
    static const char *const prefixes[] = {"-O",    "-m",     "-f",    "-pthread",
                                           "-ansi", "-Wp,-D", "-Wp,-U"};
    static const char *const others[] = {"plugin", "dump", "profile", "module", "record", "report",
                                         "trace",  "info", "deps",    "mllvm",  "/"};
    if (starts_with(flag, "-Wp,") && strchr(flag + strlen("-Wp,"), ','))
        return false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strstr(flag, others[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(flag, prefixes[i]))
            return true;
    return false;
}

static const char *last_value(const Unit *unit, const char *prefix) {
    const char *value = NULL;
    FOR_EACH (const char, flag, unit->request.arguments)
        if (starts_with(flag, prefix))
            value = flag + strlen(prefix);
    return value;
}

const char *standard_flag(const Unit *unit) {
    const char *standard = last_value(unit, "-std=");
    return arena_printf(unit->arena, "-std=%s", standard ? standard : "gnu++17");
}

StringList host_preprocessor(const Unit *unit) {
    Arena *arena = unit->arena;
    const char *given = last_value(unit, HOST_COMPILER_FLAG), *usual = getenv("CXX");
    StringList command = {0};
    if (given || !usual || !shell_split(arena, usual, &command) || !command.count)
        PUSH(arena, command, given ? given : "c++");
    FOR_EACH (const char, flag, unit->request.arguments)
        if (starts_with(flag, HOST_FLAG) && may_set_macros(flag + strlen(HOST_FLAG)))
            PUSH(arena, command, flag + strlen(HOST_FLAG));
    STRINGS_ADD(arena, &command, standard_flag(unit), "-xc++", "-E");
    return command;
}

const char *run_host_compiler(const Unit *unit, StringList command, const char *input) {
    Arena *arena = unit->arena;
    // Search folders are relative to the current one.
    const char *key = arena_printf(arena, "%s\n%s\n%s", *input ? path_absolute(arena, ".") : "",
                                   shell_join(arena, command), input);
    const char *known = memo_get(key);
    if (known)
        return known;
    int file = memfd_create("input", 0);
    if (file < 0)
        return "";
    dprintf(file, "%s", input);
    ProcessResult result =
        process_run(arena, &(Process){.arguments = command,
                                      .input = arena_printf(arena, "/proc/self/fd/%d", file),
                                      .capture_output = true,
                                      .capture_errors = true,
                                      .time_limit = TIME_LIMIT_SECONDS});
    close(file);
    // A question that it does not understand is an error, but leaves the other answers.
    const char *output = result.status && !*input ? "" : result.output;
    memo_put(key, output);
    return output;
}

// Its #define lines, or "" if it does not run.
static const char *ask_host_compiler(const Unit *unit) {
    StringList command = host_preprocessor(unit);
    STRINGS_ADD(unit->arena, &command, "-dM", "/dev/null");
    return run_host_compiler(unit, command, "");
}

const char *host_macro(const Unit *unit, const char *name) {
    const char *start = arena_printf(unit->arena, DEFINE "%s ", name);
    const char *line = unit->host_macros ? strstr(unit->host_macros, start) : NULL;
    if (!line)
        return NULL;
    line += strlen(start);
    return arena_strndup(unit->arena, line, strcspn(line, "\n"));
}

// The limits of floating types have the same values in both, but GCC writes them as long double.
// What the user sets holds for both compilers already.
static bool stays(const Unit *unit, const char *name) {
    static const char *const prefixes[] = {"__FLT",         "__DBL_",         "__LDBL_",
                                           "__BFLT",        "__STDCPP_FLOAT", "__STDCPP_BFLOAT",
                                           "__CUDA_ARCH__", "__CLANG_ATOMIC_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(name, prefixes[i]))
            return true;
    return is_set_by_flag(unit, name);
}

bool is_set_by_flag(const Unit *unit, const char *name) {
    StringList flags = unit->request.arguments;
    for (size_t i = 0; i + 1 < flags.count; i++)
        if ((equals(flags.items[i], "-D") || equals(flags.items[i], "-U")) &&
            starts_with(flags.items[i + 1], name) &&
            !is_identifier_char(flags.items[i + 1][strlen(name)]))
            return true;
    return false;
}

static enum CXChildVisitResult add_name(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Text *names = data;
    if (cursor.kind == CXCursor_MacroDefinition)
        text_printf(names, "%s\n", cursor_name(names->arena, cursor));
    return CXChildVisit_Continue;
}

// The names of its macros, one on each line.
static const char *ask_clang(const Unit *unit, StringList flags) {
    PUSH(unit->arena, flags, standard_flag(unit));
    const char *key = shell_join(unit->arena, flags), *known = memo_get(key);
    if (known)
        return known;
    struct CXUnsavedFile empty = {PROBE_FILE, "", 0};
    CXTranslationUnit tree = NULL;
    Text names = {.arena = unit->arena};
    clang_parseTranslationUnit2(unit->index, PROBE_FILE, flags.items, (int)flags.count, &empty, 1,
                                CXTranslationUnit_DetailedPreprocessingRecord, &tree);
    if (tree)
        clang_visitChildren(clang_getTranslationUnitCursor(tree), add_name, &names);
    dispose_tree(tree);
    memo_put(key, text_string(&names));
    return text_string(&names);
}

const char *compiler_macros(Unit *unit, StringList clang_flags) {
    Arena *arena = unit->arena;
    const char *definitions = unit->host_macros = ask_host_compiler(unit);
    if (!starts_with(definitions, DEFINE))
        return "";
    Text text = {.arena = arena};
    text_add(&text, "#pragma clang system_header\n");
    StringList names = split_lines(arena, ask_clang(unit, clang_flags));
    FOR_EACH (const char, name, names)
        if (*name && !stays(unit, name))
            text_printf(&text, "#undef %s\n", name);
    StringList lines = split_lines(arena, definitions);
    FOR_EACH (const char, line, lines) {
        if (!starts_with(line, DEFINE))
            continue;
        const char *name = line + strlen(DEFINE);
        if (!stays(unit, arena_strndup(arena, name, strcspn(name, " ("))))
            text_printf(&text, "%s\n", line);
    }
    // clang's own headers call these, so they cannot go. feature_tests.c hides them from others.
    if (!strstr(definitions, DEFINE "__clang__ "))
        text_add(&text, "#if __GNUC__ < 14\n#define __has_feature(name) 0\n"
                        "#define __has_extension(name) 0\n#endif\n#undef __has_warning\n");
    return text_string(&text);
}
