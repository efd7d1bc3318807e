// A port's kernels are fixed with the macros of the compiler that was asked at translation, while
// its host code gets those of the compiler that builds it. So the end of the file checks that the
// two agree wherever kernels depend on it. To find those places, the declarations that device code
// reaches are marked, then the macros that marked code names, and the #if lines that choose either.
#include "frontend/host/editor.h"
#include "support/files.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    bool *tokens;
    SpanList inactive;
    bool has_any;
} Marks;

typedef struct {
    HostEditor *editor;
    Map marks; // by Source
    Map seen, words;
    CursorList waiting;
    bool has_grown;
} Reach;

// Those that the compiler in hand may lack.
static const char *const macro_prefixes[] = {
    "__clang",     "__llvm__",      "__GNUC",      "__INTEL_", "__NVCOMPILER", "__OPTIMIZE",
    "__NO_INLINE", "__FAST_MATH__", "__SSE",       "__SSSE",   "__AVX",        "__FMA",
    "__F16C__",    "__BMI",         "__POPCNT__",  "__ARM_",   "__aarch64__",  "__x86_64",
    "__powerpc",   "__riscv",       "__SANITIZE_", "__cpp_",   "__EXCEPTIONS", "__GXX_",
    "_OPENMP",     "__APPLE__",     "_WIN32",      "_MSC_VER"};

static bool is_compiler_macro(const HostEditor *editor, const Token *token) {
    const char *name = token->text;
    if (*name != '_' || starts_with(name, "__cpp_lib_") || equals(name, "__STRICT_ANSI__"))
        return false;
    // Such a file's host code may be built under a later standard.
    if (editor->code->needs_cxx14 && (equals(name, "__cplusplus") || starts_with(name, "__cpp_")))
        return false;
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(macro_prefixes); i++)
        is_known |= starts_with(name, macro_prefixes[i]);
    return (is_known || (name[1] == '_' && !rules_find(editor->unit->rules, RULE_QUALIFIER, name) &&
                         host_macro(editor->unit, name))) &&
           !map_get(&editor->macros, name) && !is_set_by_flag(editor->unit, name);
}

// Marking

static Marks *marks_of(Reach *reach, const Source *source) {
    Arena *arena = reach->editor->arena;
    Marks *marks = map_get_address(&reach->marks, source);
    if (marks)
        return marks;
    map_put_address(arena, &reach->marks, source, marks = NEW(arena, Marks));
    marks->tokens = arena_alloc(arena, (size_t)(source->tokens.end - source->tokens.first) + 1);
    marks->inactive = inactive_spans(reach->editor, reach->editor->tree, source);
    return marks;
}

static void mark(Reach *reach, const Source *source, const Token *first, const Token *last) {
    Marks *marks = marks_of(reach, source);
    for (const Token *token = first; token <= last; token++) {
        if (marks->tokens[token - source->tokens.first])
            continue;
        marks->tokens[token - source->tokens.first] = marks->has_any = reach->has_grown = true;
        if (token->is_word)
            map_put(reach->editor->arena, &reach->words, token->text, token);
    }
}

// A skipped branch starts with its directive, which is read.
static bool is_skipped(const Marks *marks, const Token *token) {
    return token->offset && spans_contain(marks->inactive, token->offset - 1) &&
           spans_contain(marks->inactive, token->offset);
}

// Of the conditionals within, only the `#` is marked. mark_directives sees which lines count.
static void mark_code(Reach *reach, Place start, Place end) {
    if (!start.token || start.source != end.source)
        return;
    const Marks *marks = marks_of(reach, start.source);
    for (const Token *token = start.token; token <= end.token; token++)
        if (!is_skipped(marks, token) && (!token->directive || token->directive == token))
            mark(reach, start.source, token, token);
}

static void reach_declaration(Reach *reach, CXCursor cursor) {
    CXCursor definition = clang_getCursorDefinition(cursor);
    cursor = exists(definition) && clang_isDeclaration(definition.kind) ? definition : cursor;
    if (!clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_Namespace ||
        cursor.kind == CXCursor_LinkageSpec || map_get_address(&reach->seen, cursor.data[0]))
        return;
    map_put_address(reach->editor->arena, &reach->seen, cursor.data[0], reach);
    PUSH(reach->editor->arena, reach->waiting, cursor);
}

static void reach_type(Reach *reach, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
        type.kind == CXType_RValueReference)
        reach_type(reach, clang_getPointeeType(type));
    else if (clang_getArrayElementType(type).kind != CXType_Invalid)
        reach_type(reach, clang_getArrayElementType(type));
    else
        reach_declaration(reach, clang_getTypeDeclaration(type));
}

static enum CXChildVisitResult follow(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    if (!clang_isDeclaration(cursor.kind))
        reach_declaration(data, clang_getCursorReferenced(cursor));
    reach_type(data, clang_getCursorType(cursor));
    return CXChildVisit_Recurse;
}

static Place end_of(const HostEditor *editor, CXCursor cursor) {
    Place end = expanded_at(editor, clang_getRangeEnd(clang_getCursorExtent(cursor)));
    end.token -= end.token && end.token > end.source->tokens.first;
    return end;
}

// A class counts without the methods that only the host has.
static void mark_declaration(Reach *reach, CXCursor cursor) {
    HostEditor *editor = reach->editor;
    Place start = expanded_at(editor, cursor_start(cursor));
    CursorList children = cursor_children(editor->arena, cursor);
    for (size_t i = 0; i < children.count; i++) {
        CXCursor child = children.items[i];
        if (is_function(child) && !has_child(editor->arena, child, CXCursor_CUDADeviceAttr)) {
            mark_code(reach, start, expanded_at(editor, cursor_start(child)));
            start = end_of(editor, child);
        } else {
            follow(child, cursor, reach);
            clang_visitChildren(child, follow, reach);
        }
    }
    Place end = end_of(editor, cursor);
    mark_code(reach, start, start.token && end.token < start.token ? start : end);
}

static bool is_chosen_code(Reach *reach, const Source *source, const Token *token) {
    const Marks *marks = marks_of(reach, source);
    if (token != token->directive)
        return !token->directive &&
               (marks->tokens[token - source->tokens.first] ||
                (map_get(&reach->editor->for_device, token->text) && is_skipped(marks, token)));
    if (is_directive(token, "define") || is_directive(token, "undef")) {
        bool is_used = map_get(&reach->words, token[2].text);
        if (is_used && !is_skipped(marks, token))
            mark(reach, source, token, directive_last(token));
        return is_used;
    }
    for (size_t i = 0; is_directive(token, "include") && i < source->result->includes.count; i++) {
        HostInclude include = source->result->includes.items[i];
        if (include.offset == token[2].offset &&
            marks_of(reach, map_get(&reach->editor->by_path, include.target))->has_any)
            return true;
    }
    return is_directive(token, "pragma") && token_is(token + 2, "pack");
}

// Goes through the group that `opening` starts, or the file, and returns the token after that.
static const Token *mark_directives(Reach *reach, const Source *source, const Token *opening,
                                    bool *matters) {
    const Marks *marks = marks_of(reach, source);
    LIST(const Token *) conditions = {0};
    bool is_decided = !opening || is_skipped(marks, opening);
    bool holds_code = opening && marks->tokens[opening - source->tokens.first];
    if (!is_decided)
        PUSH(reach->editor->arena, conditions, opening);
    const Token *token = opening ? opening + 1 : source->tokens.first;
    while (token < source->tokens.end) {
        bool is_hash = token->directive == token;
        if (is_hash && starts_with(token[1].text, "if")) {
            token = mark_directives(reach, source, token, &holds_code);
            continue;
        }
        if (opening && is_hash && is_directive(token, "endif"))
            break;
        if (is_hash && starts_with(token[1].text, "elif") &&
            !(is_decided |= !is_skipped(marks, token)))
            PUSH(reach->editor->arena, conditions, token);
        holds_code |= is_chosen_code(reach, source, token++);
    }
    for (size_t i = 0; holds_code && i < conditions.count; i++)
        mark(reach, source, conditions.items[i], directive_last(conditions.items[i]));
    *matters |= holds_code;
    return token + (token < source->tokens.end);
}

static void mark_all(Reach *reach, const IrModule *module) {
    FOR_EACH (IrFunction, kernel, module->kernels)
        reach_declaration(reach, *(const CXCursor *)kernel->origin);
    FOR_EACH (IrVar, variable, module->variables)
        if (variable->has_host_copy)
            reach_declaration(reach, *(const CXCursor *)variable->origin);
    while (reach->waiting.count)
        mark_declaration(reach, reach->waiting.items[--reach->waiting.count]);
    while (reach->has_grown) {
        reach->has_grown = false;
        FOR_EACH (Source, source, reach->editor->sources)
            mark_directives(reach, source, NULL, &(bool){false});
    }
}

// Checking

static bool is_set_on_device(const Token *token) {
    return token_is(token, "__CUDA_ARCH__") || token_is(token, "__CUDACC__") ||
           token_is(token, "__NVCC__");
}

// The tokens as a condition that means the same at the end of the file, or NULL.
static const char *as_condition(const HostEditor *editor, const Token *first, const Token *last) {
    Text text = {.arena = editor->arena};
    for (const Token *token = first; token <= last; token++) {
        bool has_brackets = token_is(token + 1, "(");
        if (text.length && token[-1].end != token->offset)
            text_add(&text, " ");
        if (token_is(token, "defined") && is_set_on_device(token + 1 + has_brackets)) {
            text_add(&text, "1");
            token += has_brackets ? 3 : 1;
        } else if (!token->is_word || token_is(token, "defined") ||
                   (is_compiler_macro(editor, token) && !has_brackets)) {
            text_add(&text, token->text);
        } else {
            return NULL;
        }
    }
    return text_string(&text);
}

// Where an #if compares a version, any compiler will do that is on the same side of it.
static const char *condition_at(const HostEditor *editor, const Token *token) {
    const Token *hash = token->directive;
    const char *condition = NULL, *value = host_macro(editor->unit, token->text);
    if (hash && (is_directive(hash, "if") || is_directive(hash, "elif")))
        condition = as_condition(editor, hash + 2, directive_last(hash));
    if (condition)
        return condition;
    bool asks_presence = hash && (ends_with(hash[1].text, "def") ||
                                  token_is(token - 1 - token_is(token - 1, "("), "defined"));
    if (!asks_presence && value && isdigit((unsigned char)*value) && !strchr(value, '.'))
        return arena_printf(editor->arena, "%s == %s", token->text, value);
    return arena_printf(editor->arena, "defined(%s)", token->text);
}

static const char *message(const HostEditor *editor, const Source *source, const Token *token) {
    const char *words = arena_printf(
        editor->arena,
        "%s:%u: the kernels depend on %s, and were translated for a compiler that gives it another "
        "value. Translate again, with CXX set to this compiler and its flags.",
        path_name(source->name), offset_location(source, token->offset).line, token->text);
    Text text = {.arena = editor->arena};
    text_add_c_string(&text, words, strlen(words));
    return text_string(&text);
}

static void check_macros(Reach *reach, Text *text) {
    HostEditor *editor = reach->editor;
    Arena *arena = editor->arena;
    QuestionList questions = {0};
    StringList messages = {0};
    Map asked = {0};
    FOR_EACH (Source, source, editor->sources) {
        const Marks *marks = marks_of(reach, source);
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++) {
            if (!marks->tokens[token - source->tokens.first] || !is_compiler_macro(editor, token))
                continue;
            const char *condition = condition_at(editor, token);
            if (map_get(&asked, condition))
                continue;
            map_put(arena, &asked, condition, token);
            PUSH(arena, questions, ((Question){.condition = condition}));
            PUSH(arena, messages, message(editor, source, token));
            const char *value = host_macro(editor->unit, token->text);
            if (value && *value == '"')
                text_printf(text, "static_assert(__builtin_strcmp(%s, %s) == 0, %s);\n",
                            token->text, value, message(editor, source, token));
        }
    }
    if (questions.count)
        ask_host_questions(editor->unit, questions);
    for (size_t i = 0; i < questions.count; i++)
        text_printf(text,
                    questions.items[i].host ? "#if !(%s)\n#error %s\n#endif\n"
                                            : "#if %s\n#error %s\n#endif\n",
                    questions.items[i].condition, messages.items[i]);
}

static const char *message_for_word(const HostEditor *editor, const Token *token) {
    FOR_EACH (Source, source, editor->sources)
        if (source->tokens.first <= token && token < source->tokens.end)
            return message(editor, source, token);
    return "";
}

// Only a header that not all compilers have tells of the compiler.
static bool is_asked(const Reach *reach, const Question *question) {
    const char *name = question->name, *colons = strstr(name, "::");
    if (*name == '<')
        return question->host != question->clang &&
               map_get(&reach->words, path_stem(reach->editor->arena, name + 1));
    return map_get(&reach->words, colons ? colons + 2 : name);
}

// Where a test is asked about a name, a compiler that lacks the test counts as answering 0.
static void check_tests(Reach *reach, Text *text) {
    QuestionList all = reach->editor->unit->questions;
    for (size_t i = 0; i < all.count; i++) {
        const Question *test = &all.items[i];
        const Token *token = map_get(&reach->words, test->test);
        if (test->name || !token)
            continue;
        const char *error = message_for_word(reach->editor, token);
        size_t length = text->length;
        for (const Question *it = test + 1; it < all.items + all.count && it->name; it++)
            if (is_asked(reach, it))
                text_printf(text, "#ifdef %s\n#if %s(%s) != %ld\n#error %s\n#endif\n%s#endif\n",
                            it->test, it->test, it->name, it->host, error,
                            it->host ? arena_printf(text->arena, "#else\n#error %s\n", error) : "");
        if (text->length == length)
            text_printf(text, "#if%sdef %s\n#error %s\n#endif\n", test->host ? "n" : "", test->test,
                        error);
    }
}

static bool names_compiler_macro(const HostEditor *editor) {
    FOR_EACH (Source, source, editor->sources)
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++)
            if (is_compiler_macro(editor, token))
                return true;
    return false;
}

const char *compiler_checks(HostEditor *editor, const IrModule *module) {
    const Unit *unit = editor->unit;
    if (unit->request.keeps_api_names || !host_macro(unit, "__cplusplus") ||
        (!unit->questions.count && !names_compiler_macro(editor)))
        return "";
    Reach reach = {.editor = editor};
    Text text = {.arena = editor->arena};
    mark_all(&reach, module);
    check_macros(&reach, &text);
    check_tests(&reach, &text);
    return text_string(&text);
}
