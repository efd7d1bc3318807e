#include "project/source.h"

#include "support/files.h"
#include "support/strings.h"

#include <string.h>

bool source_language(const char *path, Language *language) {
    static const struct {
        const char *extension;
        Language language;
    } languages[] = {{".cu", LANGUAGE_CUDA}, {".c", LANGUAGE_C},     {".cpp", LANGUAGE_CXX},
                     {".cc", LANGUAGE_CXX},  {".cxx", LANGUAGE_CXX}, {".C", LANGUAGE_CXX}};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (equals(path_extension(path), languages[i].extension)) {
            *language = languages[i].language;
            return true;
        }
    }
    return false;
}

bool is_header_name(const char *path) {
    static const char *const extensions[] = {".cuh", ".h",   ".hpp", ".hh", ".hxx",
                                             ".inl", ".inc", ".tpp", ".ipp"};
    return is_one_of(path_extension(path), extensions, COUNT_OF(extensions));
}

const char *source_absolute_path(Arena *arena, const Source *source) {
    return path_absolute(arena,
                         path_join(arena, source->folder ? source->folder : ".", source->path));
}

const char *source_symbol(Arena *arena, const Source *source) {
    char *stem = arena_strdup(arena, path_stem(arena, source->path));
    for (char *c = stem; *c; c++)
        if (!is_identifier_char(*c))
            *c = '_';
    return arena_printf(arena, "c2cl_%s_%.8s", stem,
                        text_digest(arena, source->id, strlen(source->id)));
}

bool flag_names_folder(PreprocessorFlag flag) {
    static const char *const options[] = {"-I", "-iquote", "-isystem", "-idirafter"};
    return is_one_of(flag.option, options, COUNT_OF(options));
}

bool host_flag_changes_meaning(const char *flag) {
    static const char *const flags[] = {"-funsigned-char", "-fsigned-char", "-fshort-enums",
                                        "-fshort-wchar",   "-fpack-struct", "-fms-extensions"};
    return is_one_of(flag, flags, COUNT_OF(flags));
}

const char *flags_standard(const CompileFlags *flags, Language language, bool needs_cxx14) {
    static const char *const before_14[] = {"++98", "++03", "++0x", "++11"};
    const char *version = flags->standard ? strstr(flags->standard, "++") : NULL;
    if (language == LANGUAGE_C)
        return version ? NULL : flags->standard;
    if (!version)
        return NULL;
    // CUDA's own headers need C++11 as well.
    bool is_too_old = needs_cxx14 || (language == LANGUAGE_CUDA && ends_with(version, "03"));
    return is_too_old && is_one_of(version, before_14, COUNT_OF(before_14)) ? "gnu++14"
                                                                            : flags->standard;
}

ParseRequest source_parse_request(Arena *arena, const Source *source) {
    const CompileFlags *flags = &source->flags;
    ParseRequest request = {.path = path_as_argument(arena, source->path),
                            .id = source->id,
                            .language = source->language,
                            .architecture = flags->architecture,
                            .fast_math = flags->fast_math,
                            .is_relocatable = flags->is_relocatable};
    if (source->overlay)
        STRINGS_ADD(arena, &request.arguments, "-ivfsoverlay", source->overlay);
    for (size_t i = 0; i < flags->preprocessor.count; i++) {
        PreprocessorFlag flag = flags->preprocessor.items[i];
        PUSH(arena, request.arguments, flag.option);
        PUSH(arena, request.arguments, flag.value);
    }
    FOR_EACH (const char, flag, flags->host) {
        if (host_flag_changes_meaning(flag))
            PUSH(arena, request.arguments, flag);
        if (source->language == LANGUAGE_CUDA)
            PUSH(arena, request.arguments, arena_printf(arena, "-Xcompiler=%s", flag));
        else if (equals(flag, "-fopenmp"))
            PUSH(arena, request.arguments, "-D_OPENMP=201511");
    }
    if (source->language == LANGUAGE_CUDA && source->host_compiler)
        PUSH(arena, request.arguments, arena_printf(arena, "-ccbin=%s", source->host_compiler));
    const char *standard = flags_standard(flags, source->language, false);
    if (standard)
        PUSH(arena, request.arguments, arena_printf(arena, "-std=%s", standard));
    return request;
}

static void choose(Choice *choice, Choice later) { *choice = later ? later : *choice; }

CompileFlags flags_join(Arena *arena, const CompileFlags *flags, const CompileFlags *more) {
    CompileFlags joined = {0};
    const CompileFlags *parts[] = {flags, more};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const CompileFlags *part = parts[i];
        for (size_t j = 0; j < part->preprocessor.count; j++)
            PUSH(arena, joined.preprocessor, part->preprocessor.items[j]);
        strings_append(arena, &joined.host, part->host);
        joined.standard = part->standard ? part->standard : joined.standard;
        joined.architecture = part->architecture ? part->architecture : joined.architecture;
        choose(&joined.flushes_denormals, part->flushes_denormals);
        choose(&joined.precise_division, part->precise_division);
        choose(&joined.precise_square_root, part->precise_square_root);
        joined.fast_math |= part->fast_math;
        joined.is_relocatable |= part->is_relocatable;
        joined.forbids_contraction |= part->forbids_contraction;
        joined.has_line_directives |= part->has_line_directives;
    }
    return joined;
}

CompileFlags flags_rebase(Arena *arena, const CompileFlags *flags, const char *from,
                          const char *to) {
    CompileFlags copy = flags_join(arena, flags, &(CompileFlags){0});
    for (size_t i = 0; i < copy.preprocessor.count; i++) {
        PreprocessorFlag *flag = &copy.preprocessor.items[i];
        const char *path = path_join(arena, from, flag->value);
        // An -include that is not a path is left to the include search.
        if (!flag_names_folder(*flag) && !(equals(flag->option, "-include") && file_exists(path)))
            continue;
        path = path_absolute(arena, path);
        flag->value = to ? path_relative(arena, to, path) : path;
    }
    return copy;
}

const char *architecture_option(Arena *arena, const Source *source) {
    return source->language == LANGUAGE_CUDA && source->flags.architecture
               ? arena_printf(arena, "-D__CUDA_ARCH_LIST__=%d", source->flags.architecture)
               : NULL;
}
