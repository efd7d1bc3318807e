// Runs libclang on a file, with our headers in place of the toolkit's.
#include "frontend/clang/cursors.h"
#include "frontend/parse/headers.h"
#include "frontend/parse/unit.h"
#include "support/files.h"
#include "support/strings.h"

#include <string.h>
#include <unistd.h>

enum { DEFAULT_ARCHITECTURE = 750 }; // nvcc's
enum { MOST_REPAIR_ROUNDS = 4, MOST_PREPROCESSOR_ROUNDS = 16 };

static const char *const common_flags[] = {
    "-resource-dir", CUDA2CL_CLANG_RESOURCE_DIR,
    // This also turns off what clang alone makes an error, such as narrowing and `register`.
    "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking", "-fgnu-keywords",
    "-fbracket-depth=1024", "-Wc++20-extensions"}; // for add_missing_typenames

static const char *const cuda_flags[] = {"-xcuda",
                                         "-std=gnu++17",
                                         "-nocudainc",
                                         "-nocudalib",
                                         "--cuda-path=/nonexistent",
                                         "--cuda-gpu-arch=sm_75",
                                         "-fconstexpr-steps=33554432",
                                         "-U__CUDA_ARCH__"};

static void add_cuda_flags(const Unit *unit, StringList *flags, bool is_host) {
    Arena *arena = unit->arena;
    int architecture = unit->request.architecture;
    strings_add_array(arena, flags, cuda_flags, COUNT_OF(cuda_flags));
    STRINGS_ADD(arena, flags, is_host ? "--cuda-host-only" : "--cuda-device-only",
                "-DC2CL_FRONTEND");
    if (!is_host)
        PUSH(arena, *flags,
             arena_printf(arena, "-D__CUDA_ARCH__=%d",
                          architecture ? architecture : DEFAULT_ARCHITECTURE));
    if (architecture)
        PUSH(arena, *flags, arena_printf(arena, "-D__CUDA_ARCH_LIST__=%d", architecture));
    if (unit->request.is_relocatable)
        PUSH(arena, *flags, "-D__CUDACC_RDC__");
    if (unit->launches_from_device)
        PUSH(arena, *flags, "-fgpu-rdc");
}

const char *macro_header_path(const Unit *unit, bool is_host) {
    return path_join(unit->arena, unit->headers, is_host ? "host_macros.h" : "device_macros.h");
}

static struct CXUnsavedFile *find_generated(const Unit *unit, const char *path) {
    for (size_t i = 0; i < unit->generated.count; i++)
        if (equals(unit->generated.items[i].Filename, path))
            return &unit->generated.items[i];
    return NULL;
}

bool generate_header(Unit *unit, const char *path, const char *text) {
    struct CXUnsavedFile *old = find_generated(unit, path), file = {path, text, strlen(text)};
    if (old && equals(old->Contents, text))
        return false;
    if (old)
        *old = file;
    else
        PUSH(unit->arena, unit->generated, file);
    return true;
}

StringList bare_flags(const Unit *unit, bool is_host) {
    StringList flags = {0};
    strings_add_array(unit->arena, &flags, cuda_flags, COUNT_OF(cuda_flags));
    PUSH(unit->arena, flags, is_host ? "--cuda-host-only" : "--cuda-device-only");
    return flags;
}

// The header exists only in memory, and is made on the first parse of a side.
static void add_compiler_macros(Unit *unit, StringList *flags, bool is_host) {
    Arena *arena = unit->arena;
    const char *path = macro_header_path(unit, is_host);
    if (!find_generated(unit, path))
        generate_header(unit, path, compiler_macros(unit, bare_flags(unit, is_host)));
    STRINGS_ADD(arena, flags, "-include", path);
    if (unit->renamed_tests)
        STRINGS_ADD(arena, flags, "-include", path_join(arena, unit->headers, ANSWERS_HEADER));
}

static void add_user_flags(const Unit *unit, StringList *flags) {
    StringList given = unit->request.arguments;
    for (size_t i = 0; i < given.count; i++) {
        const char *flag = given.items[i];
        bool is_split = (equals(flag, "-I") || equals(flag, "-isystem")) && i + 1 < given.count;
        const char *folder = is_split                        ? given.items[++i]
                             : starts_with(flag, "-I")       ? flag + strlen("-I")
                             : starts_with(flag, "-isystem") ? flag + strlen("-isystem")
                                                             : NULL;
        if (starts_with(flag, HOST_COMPILER_FLAG) || starts_with(flag, HOST_FLAG) ||
            (folder && is_toolkit_directory(unit->arena, folder)))
            continue;
        PUSH(unit->arena, *flags, flag);
        if (is_split)
            PUSH(unit->arena, *flags, folder);
    }
}

static CXTranslationUnit parse(Unit *unit, StringList own, StringList prelude, StringList user) {
    StringList flags = {0};
    strings_append(unit->arena, &flags, own);
    strings_append(unit->arena, &flags, prelude);
    strings_append(unit->arena, &flags, user);
    UnsavedList files = {0};
    for (size_t i = 0; i < unit->generated.count; i++)
        PUSH(unit->arena, files, unit->generated.items[i]);
    for (size_t i = 0; i < unit->repaired.count; i++)
        PUSH(unit->arena, files, unit->repaired.items[i]);
    CXTranslationUnit tree = NULL;
    clang_parseTranslationUnit2(
        unit->index, unit->request.path, flags.items, (int)flags.count, files.items,
        (unsigned)files.count,
        CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing, &tree);
    return tree;
}

// A precompiled header that is damaged, or older than a system header, gives no tree.
static CXTranslationUnit parse_precompiled(Unit *unit, StringList own, StringList user) {
    const char *path = precompiled_prelude(unit, own, user);
    if (!path)
        return NULL;
    StringList prelude = {0};
    STRINGS_ADD(unit->arena, &prelude, "-include-pch", path, "-Xclang",
                "-fmodules-validate-system-headers");
    CXTranslationUnit tree = parse(unit, own, prelude, user);
    if (!tree)
        unlink(path);
    return tree;
}

CXTranslationUnit parse_side(Unit *unit, bool is_host) {
    Arena *arena = unit->arena;
    StringList own = {0}, prelude = {0}, user = {0};
    strings_add_array(arena, &own, common_flags, COUNT_OF(common_flags));
    STRINGS_ADD(arena, &own, "-isystem", unit->headers, "-isystem",
                path_join(arena, unit->headers, "cuda2cl/cuda"), "-idirafter",
                path_join(arena, unit->headers, FALLBACK_HEADERS));
    if (unit->request.language == LANGUAGE_CUDA)
        add_compiler_macros(unit, &user, is_host);
    add_user_flags(unit, &user);
    if (unit->request.language != LANGUAGE_CUDA) {
        PUSH(arena, own, unit->request.language == LANGUAGE_C ? "-xc" : "-xc++");
        return parse(unit, own, prelude, user);
    }
    add_cuda_flags(unit, &own, is_host);
    CXTranslationUnit tree = parse_precompiled(unit, own, user);
    STRINGS_ADD(arena, &prelude, "-include", path_join(arena, unit->headers, FRONTEND_PRELUDE));
    return tree ? tree : parse(unit, own, prelude, user);
}

static void parse_again(Unit *unit) {
    dispose_tree(unit->device);
    unit->device = parse_side(unit, false);
}

// Another answer to a test may bring in more files, with tests of their own.
static bool repair(Unit *unit) {
    for (int round = 0; unit->device && (repair_feature_tests(unit) || repair_macro_lines(unit));
         round++) {
        if (round == MOST_PREPROCESSOR_ROUNDS)
            return false;
        parse_again(unit);
    }
    if (unit->device && mark_lambdas(unit))
        parse_again(unit);
    for (int round = 0; round < MOST_REPAIR_ROUNDS && unit->device && repair_files(unit); round++)
        parse_again(unit);
    // The flag for this changes more than that, so only such files get it.
    unit->launches_from_device = unit->device && has_device_launch(unit->arena, unit->device);
    if (unit->launches_from_device)
        parse_again(unit);
    return true;
}

static Unit *give_up(Unit *unit, const char *reason) {
    diagnose_error(unit->diagnostics, DIAG_CANNOT_PARSE, (Location){unit->request.path, 1, 1},
                   "cannot parse this file: %s", reason);
    frontend_close(unit);
    return NULL;
}

Unit *frontend_parse(Arena *arena, const Rules *rules, Diagnostics *diagnostics,
                     const ParseRequest *request) {
    Unit *unit = NEW(arena, Unit);
    *unit = (Unit){.arena = arena, .rules = rules, .diagnostics = diagnostics, .request = *request};
    unit->holes.arena = arena;
    unit->headers = header_directory(arena, rules);
    if (!unit->headers)
        return give_up(unit, "there is no folder to write cuda2cl's headers to");
    // The first argument also makes each instantiated function a child of the unit.
    unit->index = clang_createIndex(1, 0);
    unit->device = parse_side(unit, false);
    if (unit->device && hide_toolkit_headers(unit))
        parse_again(unit);
    if (request->language == LANGUAGE_CUDA && !repair(unit))
        return give_up(unit, "its tests of the compiler's features do not settle");
    if (!unit->device)
        return give_up(unit, "libclang rejected the flags or crashed");
    report_parse_errors(unit, unit->device, false);
    return unit;
}

void frontend_close(Unit *unit) {
    if (!unit)
        return;
    dispose_tree(unit->device);
    clang_disposeIndex(unit->index);
    unit->device = NULL;
    unit->index = NULL;
}
