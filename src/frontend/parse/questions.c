// Puts questions to the preprocessors of both compilers. The same text serves both: it is an
// enumeration whose values are the answers.
#include "frontend/clang/cursors.h"
#include "frontend/parse/unit.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "c2cl_answer_"
#define PROBE_FILE "/cuda2cl/questions.cu"

static const char *probe_text(Arena *arena, QuestionList questions) {
    Text text = {.arena = arena};
    text_add(&text, "enum {\n");
    for (size_t i = 0; i < questions.count; i++) {
        const Question *it = &questions.items[i];
        const char *call = it->name ? arena_printf(arena, "%s(%s)", it->test, it->name) : "1";
        bool is_header = it->name && *it->name == '<';
        text_printf(&text, it->condition ? "#if %s\n" : "#ifdef %s\n",
                    it->condition ? it->condition : it->test);
        text_printf(&text, "#if %s\n" PREFIX "%zu = %s,\n#endif\n#endif\n", call, i,
                    is_header ? "1" : call);
    }
    text_add(&text, "};\n");
    return text_string(&text);
}

static StringList search_flags(const Unit *unit) {
    static const char *const options[] = {"-I", "-isystem", "-idirafter"};
    StringList given = unit->request.arguments, flags = {0};
    for (size_t i = 0; i + 1 < given.count; i++)
        if (is_one_of(given.items[i], options, COUNT_OF(options)))
            STRINGS_ADD(unit->arena, &flags, given.items[i], given.items[i + 1]);
    return flags;
}

void ask_host_questions(const Unit *unit, QuestionList questions) {
    Arena *arena = unit->arena;
    const char *text = probe_text(arena, questions);
    StringList command = host_preprocessor(unit);
    strings_append(arena, &command, search_flags(unit));
    STRINGS_ADD(arena, &command, "-P", "-");
    const char *output = run_host_compiler(unit, command, text);
    while ((output = strstr(output, PREFIX))) {
        char *rest = NULL;
        size_t index = strtoul(output + strlen(PREFIX), &rest, 10);
        output = rest + strspn(rest, " =\n");
        if (index < questions.count)
            questions.items[index].host = strtol(output, NULL, 10);
    }
}

static enum CXChildVisitResult read_answer(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    const QuestionList *questions = data;
    if (cursor.kind != CXCursor_EnumConstantDecl)
        return CXChildVisit_Recurse;
    CXString name = clang_getCursorSpelling(cursor);
    size_t index = strtoul(clang_getCString(name) + strlen(PREFIX), NULL, 10);
    clang_disposeString(name);
    questions->items[index].clang = (long)clang_getEnumConstantDeclValue(cursor);
    return CXChildVisit_Continue;
}

void ask_clang_questions(const Unit *unit, QuestionList questions) {
    const char *text = probe_text(unit->arena, questions);
    StringList flags = bare_flags(unit, false);
    strings_append(unit->arena, &flags, search_flags(unit));
    STRINGS_ADD(unit->arena, &flags, "-resource-dir", CUDA2CL_CLANG_RESOURCE_DIR, "-ferror-limit=0",
                standard_flag(unit), "-include", macro_header_path(unit, false));
    UnsavedList files = {0};
    for (size_t i = 0; i < unit->generated.count; i++)
        PUSH(unit->arena, files, unit->generated.items[i]);
    PUSH(unit->arena, files, ((struct CXUnsavedFile){PROBE_FILE, text, strlen(text)}));
    CXTranslationUnit tree = NULL;
    clang_parseTranslationUnit2(unit->index, PROBE_FILE, flags.items, (int)flags.count, files.items,
                                (unsigned)files.count, CXTranslationUnit_KeepGoing, &tree);
    if (tree)
        clang_visitChildren(clang_getTranslationUnitCursor(tree), read_answer, &questions);
    dispose_tree(tree);
}

const char *host_header(const Unit *unit, const char *name) {
    StringList command = host_preprocessor(unit);
    PUSH(unit->arena, command, arena_printf(unit->arena, "-print-file-name=include/%s", name));
    const char *path = run_host_compiler(unit, command, "");
    return arena_strndup(unit->arena, path, strcspn(path, "\n"));
}
