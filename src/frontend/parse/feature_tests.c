// Gives `__has_builtin` and its kin the host compiler's answers, as nvcc does. They cannot simply
// be redefined, since the standard library has to know what clang can parse. So the questions that
// other files ask are gathered from their tokens and put to both compilers. If the answers agree,
// nothing more is done. Otherwise the test gets another name in the copies that clang reads, and a
// macro of that name looks the answers up.
#include "frontend/parse/headers.h"
#include "frontend/parse/repairs.h"
#include "support/files.h"
#include "support/strings.h"

#include <string.h>

#define OWN_NAME "c2cl%s"

static const char *const tests[] = {
    "__has_include",           "__has_builtin",   "__has_attribute", "__has_cpp_attribute",
    "__has_c_attribute",       "__has_feature",   "__has_extension", "__has_declspec_attribute",
    "__has_constexpr_builtin", "__is_identifier", "__has_embed"};
enum { HAS_INCLUDE, HAS_EMBED = COUNT_OF(tests) - 1 };

// A name is split from its scope by pasting at each end. One that was not foreseen is an error.
static const char lookup_macros[] =
    "#pragma clang system_header\n"
    "#define C2CL_SECOND_(a, b, ...) b\n"
    "#define C2CL_SECOND(...) C2CL_SECOND_(__VA_ARGS__)\n"
    "#define C2CL_ANSWER__(test, scope, name) c2cl_answer##test##_##scope##_##name\n"
    "#define C2CL_ANSWER_(test, scope, name) C2CL_SECOND(C2CL_ANSWER__(test, scope, name), "
    "write_out_the_name_that_this_tests_the_compiler_for(), ~)\n"
    "#define C2CL_ANSWER(test, name) C2CL_ANSWER_(test, C2CL_SECOND(c2cl_scope_##name, 0, ~), "
    "C2CL_SECOND(name##_c2cl_name, 0, ~))\n";

typedef LIST(Spot) SpotList;

typedef struct {
    Unit *unit;
    Repairs repairs;
    Map definitions; // from a macro's name to a list of the Spots of that name in its definitions
    Map askers; // from a test's name, or a macro's that passes its argument on, to a set of tests
    SpotList headers;                  // the first token of each name given to __has_include
    StringList names[COUNT_OF(tests)]; // what each test may be asked about
    SpotList pastes[COUNT_OF(tests)];  // where such a name is pasted together
    unsigned used, tested, indirect;   // sets of tests: named, asked whether defined, not called
} Survey;

static size_t test_index(const char *name) {
    size_t i = 0;
    name += starts_with(name, "c2cl__") ? strlen("c2cl") : 0;
    while (i < COUNT_OF(tests) && !equals(name, tests[i]))
        i++;
    return i;
}

static void copy_if_asking(CXFile file, CXSourceLocation *stack, unsigned depth,
                           CXClientData data) {
    (void)stack;
    (void)depth;
    Survey *survey = data;
    size_t size = 0;
    if (is_compilers_file(survey->unit, file))
        return;
    const char *text = file_contents(survey->repairs.tree, file, &size);
    for (size_t i = 0; text && i < COUNT_OF(tests); i++)
        if (memmem(text, size, tests[i], strlen(tests[i]))) {
            copy_file(&survey->repairs, file);
            return;
        }
}

// The macros that wrap a test are used in other files too.
static void copy_if_wrapping(CXFile file, CXSourceLocation *stack, unsigned depth,
                             CXClientData data) {
    (void)stack;
    (void)depth;
    Survey *survey = data;
    if (!is_compilers_file(survey->unit, file))
        copy_file(&survey->repairs, file);
}

static unsigned asked_by(const Survey *survey, const Token *token) {
    const unsigned *set = token->is_word ? map_get(&survey->askers, token->text) : NULL;
    return set ? *set : 0;
}

static bool add_asker(Survey *survey, const char *name, unsigned more) {
    unsigned *set = map_get(&survey->askers, name);
    if (!set)
        map_put(survey->unit->arena, &survey->askers, name,
                set = NEW(survey->unit->arena, unsigned));
    bool has_grown = more & ~*set;
    *set |= more;
    return has_grown;
}

static bool is_defined_name(const Token *token) {
    return is_directive(token, "define") && token == token->directive + 2;
}

static bool is_parameter(const Token *token) {
    if (!token->is_word || !is_directive(token, "define"))
        return false;
    const Token *name = token->directive + 2;
    if (!token_is(name + 1, "(") || name[1].offset != name->end)
        return false;
    for (name += 2; name < token && !token_is(name, ")"); name++)
        if (token_is(name, token->text))
            return true;
    return token_is(token, "__VA_ARGS__");
}

static const Token *closing_of(const Token *name) {
    return token_is(name + 1, "(") ? token_partner(name + 1) : NULL;
}

// Whether the macro in whose definition the token stands hands its own argument to it.
static bool passes_argument(const Token *token) {
    if (!is_directive(token, "define") || is_defined_name(token))
        return false;
    for (const Token *last = closing_of(token); last && last > token; last--)
        if (is_parameter(last))
            return true;
    return token == directive_last(token);
}

static void find_askers(Survey *survey) {
    Arena *arena = survey->unit->arena;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        add_asker(survey, tests[i], 1U << i);
        add_asker(survey, arena_printf(arena, OWN_NAME, tests[i]), 1U << i);
    }
    SpotList all = {0};
    FOR_EACH (Copy, copy, survey->repairs.copies)
        for (const Token *token = copy->tokens.first; token < copy->tokens.end; token++) {
            if (!is_defined_name(token))
                continue;
            SpotList *list = map_get(&survey->definitions, token->text);
            if (!list)
                map_put(arena, &survey->definitions, token->text, list = NEW(arena, SpotList));
            PUSH(arena, *list, ((Spot){.repairs = &survey->repairs, .copy = copy, .token = token}));
            PUSH(arena, all, list->items[list->count - 1]);
        }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < all.count; i++) {
            const Token *name = all.items[i].token;
            for (const Token *token = name + 1; token->directive == name->directive; token++)
                if (asked_by(survey, token) && passes_argument(token))
                    has_grown |= add_asker(survey, name->text, asked_by(survey, token));
        }
    }
}

// Notes what the tokens up to `last` may name, also through the macros among them.
static void add_arguments(Survey *survey, size_t test, Spot spot, const Token *last, Map *seen) {
    Arena *arena = survey->unit->arena;
    for (; spot.token <= last; spot.token++) {
        const Token *token = spot.token;
        if (test == HAS_INCLUDE && (*token->text == '"' || token_is(token, "<"))) {
            PUSH(arena, survey->headers, spot);
            return;
        }
        if (!token->is_word)
            continue;
        if (token_is(token + 1, "##") && !token_is(token - 1, "##"))
            PUSH(arena, survey->pastes[test], spot);
        if (is_parameter(token))
            continue;
        bool has_scope = token_is(token + 1, "::") && token[2].is_word;
        strings_add_once(arena, &survey->names[test],
                         has_scope ? arena_printf(arena, "%s::%s", token->text, token[2].text)
                                   : token->text);
        const SpotList *list = map_get(&survey->definitions, token->text);
        if (!list || map_get(seen, token->text))
            continue;
        map_put(arena, seen, token->text, token);
        survey->indirect |= 1U << test; // GCC expands such an argument, and clang may not
        for (size_t i = 0; i < list->count; i++) {
            Spot body = list->items[i];
            const Token *end = directive_last(body.token++);
            add_arguments(survey, test, body, end, seen);
        }
    }
}

// `#ifndef __has_feature`, followed by a definition as 0, is what compiler_macros.c has done.
static bool is_usual_fallback(const Token *token) {
    const Token *next = token + 1;
    return is_directive(token, "ifndef") && next->directive == next &&
           (token_is(token, "__has_feature") || token_is(token, "__has_extension")) &&
           is_defined_name(next + 2) && token_is(next + 2, token->text) &&
           directive_last(next) == next + 6 && token_is(next + 6, "0") &&
           is_directive(next + 7, "endif");
}

static void note_use(Survey *survey, Spot spot) {
    const Token *token = spot.token, *last = closing_of(token);
    unsigned set = asked_by(survey, token);
    bool is_test = test_index(token->text) < COUNT_OF(tests);
    survey->used |= set;
    if (is_defined_name(token) || is_directive(token, "undef") || is_usual_fallback(token))
        return;
    if (token_is(token - 1, "defined") || token_is(token - 2, "defined") ||
        (token->directive && ends_with(token->directive[1].text, "def")))
        survey->tested |= is_test ? set : 0;
    else if (!last && !passes_argument(token))
        survey->indirect |= set;
    spot.token += 2;
    for (size_t i = 0; last && i < COUNT_OF(tests); i++)
        if (set >> i & 1)
            add_arguments(survey, i, spot, last - 1, &(Map){0});
}

static void add_pasted_names(Survey *survey, size_t test) {
    Arena *arena = survey->unit->arena;
    StringList *names = &survey->names[test];
    for (size_t i = 0, count = names->count; i < count; i++)
        for (size_t j = 0; j < survey->pastes[test].count; j++) {
            Text name = {.arena = arena};
            for (const Token *part = survey->pastes[test].items[j].token;; part += 2) {
                text_add(&name, is_parameter(part) ? names->items[i] : part->text);
                if (!token_is(part + 1, "##"))
                    break;
            }
            strings_add_once(arena, names, text_string(&name));
        }
}

static const Token *header_last(const Token *token) {
    const Token *last = token;
    while (token_is(token, "<") && !token_is(last, ">") && last[1].directive == token->directive &&
           *last[1].text)
        last++;
    return last;
}

// In angle brackets. NULL for one that is pieced together or lies beside the file that asks.
static const char *header_name(Arena *arena, Spot spot) {
    const Token *last = header_last(spot.token);
    if (last->end - spot.token->offset < 3 || !strchr(">\"", spot.copy->text[last->end - 1]))
        return NULL;
    const char *name = arena_strndup(arena, spot.copy->text + spot.token->offset + 1,
                                     last->end - spot.token->offset - 2);
    const char *folder = path_folder(arena, take_string(arena, clang_getFileName(spot.copy->file)));
    if (strpbrk(name, "\n\r\\>") ||
        (last == spot.token && file_exists(path_join(arena, folder, name))))
        return NULL;
    return arena_printf(arena, "<%s>", name);
}

static QuestionList list_questions(Survey *survey) {
    Arena *arena = survey->unit->arena;
    QuestionList questions = {0};
    survey->names[HAS_INCLUDE].count = survey->names[HAS_EMBED].count = 0;
    for (size_t i = 0; i < survey->headers.count; i++) {
        const char *name = header_name(arena, survey->headers.items[i]);
        if (name)
            strings_add_once(arena, &survey->names[HAS_INCLUDE], name);
    }
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (!(survey->used >> i & 1))
            continue;
        PUSH(arena, questions, ((Question){.test = tests[i]}));
        if (i != HAS_INCLUDE)
            add_pasted_names(survey, i);
        FOR_EACH (const char, name, survey->names[i])
            if (!strstr(name, "::") || ends_with(tests[i], "attribute"))
                PUSH(arena, questions, ((Question){.test = tests[i], .name = name}));
    }
    return questions;
}

// A header that only the host compiler has is lent to clang, and one that it lacks is renamed.
static bool follow_header(Survey *survey, const Question *question) {
    Unit *unit = survey->unit;
    Arena *arena = unit->arena;
    const char *name = arena_strndup(arena, question->name + 1, strlen(question->name) - 2);
    if (file_exists(arena_printf(arena, "%s/cuda2cl/cuda/%s", unit->headers, name)))
        return false;
    const char *lent = arena_printf(arena, "%s/" FALLBACK_HEADERS "/%s", unit->headers, name);
    if (question->host)
        return !file_exists(lent) &&
               generate_header(unit, lent,
                               arena_printf(arena, "#include \"%s\"\n", host_header(unit, name)));
    for (size_t i = 0; i < survey->headers.count; i++) {
        Spot spot = survey->headers.items[i];
        const char *other = header_name(arena, spot);
        if (other && equals(other, question->name))
            PUSH(arena, spot.copy->edits, ((Edit){spot.token->offset + 1, 0, "c2cl_absent/"}));
    }
    return false;
}

static size_t number_of(Text *text, StringList *known, const char *word, bool is_scope) {
    FOR_EACH (const char, other, *known)
        if (equals(other, word))
            return other_index + 1;
    PUSH(text->arena, *known, word);
    text_printf(text, "#define %s%s%s ~, %zu,\n", is_scope ? "c2cl_scope_" : "", word,
                is_scope ? "" : "_c2cl_name", known->count);
    return known->count;
}

static const char *answers_header(Arena *arena, QuestionList questions, unsigned renamed) {
    Text text = {.arena = arena};
    StringList scopes = {0}, names = {0};
    text_add(&text, lookup_macros);
    for (const Question *it = questions.items; it < questions.items + questions.count; it++) {
        size_t test = test_index(it->test);
        if (!(renamed >> test & 1) || (!it->name && !it->host))
            continue;
        if (!it->name) {
            text_printf(&text, "#define " OWN_NAME "(name) C2CL_ANSWER(%zu, name)\n", it->test,
                        test);
            continue;
        }
        const char *colons = strstr(it->name, "::");
        size_t length = colons ? (size_t)(colons - it->name) : 0;
        size_t scope =
            colons ? number_of(&text, &scopes, arena_strndup(arena, it->name, length), true) : 0;
        size_t name = number_of(&text, &names, colons ? colons + 2 : it->name, false);
        text_printf(&text, "#define c2cl_answer%zu_%zu_%zu ~, %ld\n", test, scope, name, it->host);
    }
    return text_string(&text);
}

static void rename_tests(Survey *survey, unsigned renamed) {
    FOR_EACH (Copy, copy, survey->repairs.copies)
        for (const Token *token = copy->tokens.first; token < copy->tokens.end; token++)
            if (starts_with(token->text, "__") && test_index(token->text) < COUNT_OF(tests) &&
                renamed >> test_index(token->text) & 1)
                PUSH(survey->unit->arena, copy->edits, ((Edit){token->offset, 0, "c2cl"}));
}

bool repair_feature_tests(Unit *unit) {
    Arena *arena = unit->arena;
    Survey survey = {.unit = unit, .repairs = {.arena = arena, .tree = unit->device}};
    clang_getInclusions(unit->device, copy_if_asking, &survey);
    if (!survey.repairs.copies.count || !host_macro(unit, "__cplusplus"))
        return false;
    clang_getInclusions(unit->device, copy_if_wrapping, &survey);
    find_askers(&survey);
    FOR_EACH (Copy, copy, survey.repairs.copies)
        for (const Token *token = copy->tokens.first; token < copy->tokens.end; token++)
            if (asked_by(&survey, token))
                note_use(&survey, (Spot){.repairs = &survey.repairs, .copy = copy, .token = token});
    QuestionList questions = unit->questions = list_questions(&survey);
    ask_host_questions(unit, questions);
    ask_clang_questions(unit, questions);
    bool has_changed = false;
    for (const Question *it = questions.items; it < questions.items + questions.count; it++) {
        size_t test = test_index(it->test);
        if (test == HAS_INCLUDE && it->name && it->host != it->clang)
            has_changed |= follow_header(&survey, it);
        bool differs = it->name ? it->host != it->clang
                                : (it->host != it->clang && survey.tested >> test & 1) ||
                                      (test != HAS_EMBED && survey.indirect >> test & 1);
        if (test != HAS_INCLUDE && differs)
            unit->renamed_tests |= 1U << test;
    }
    if (unit->renamed_tests) {
        rename_tests(&survey, unit->renamed_tests);
        has_changed |= generate_header(unit, path_join(arena, unit->headers, ANSWERS_HEADER),
                                       answers_header(arena, questions, unit->renamed_tests));
    }
    return keep_copies(unit, &survey.repairs) || has_changed;
}
