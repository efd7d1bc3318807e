// Rule files are parsed by one table of keys, from which the manual's table comes too.
#include "rules/keys.h"
#include "support/files.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Arena *arena;

static const char *project_path(const char *path) {
    assert_non_null(getenv("SOURCE_DIR"));
    return path_join(arena, getenv("SOURCE_DIR"), path);
}

static const char *read_whole(const char *path) {
    size_t size = 0;
    const char *text = file_read(arena, project_path(path), &size);
    assert_non_null(text);
    return text;
}

static const Rule *device(const Rules *rules, const char *name) {
    const Rule *rule = rules_find(rules, RULE_DEVICE, name);
    assert_non_null(rule);
    return rule;
}

static void a_file_for_the_first_release_keeps_its_meaning(void **state) {
    (void)state;
    Diagnostics diagnostics = {.arena = arena};
    Rules *rules = rules_load_builtin(arena, &diagnostics);
    const char *text = read_whole("tests/cases/passes/own_rules/version1.rules");
    assert_true(rules_add(rules, &diagnostics, "version1.rules", text, strlen(text)));
    assert_int_equal(diagnostics.list.count, 0);

    const Rule *retired = rules_find_diagnostic(rules, 9000);
    assert_int_equal(retired->severity, RULE_ERROR);
    assert_string_equal(retired->title, "A retired name");
    assert_int_equal(rules_find_diagnostic(rules, 9001)->severity, RULE_WARNING);
    const Rule *old = rules_find(rules, RULE_FUNCTION, "old_wait");
    assert_int_equal(old->refusal, 9000);
    assert_string_equal(old->advice, "Wait on a stream.");
    assert_string_equal(old->shown, "an old call");
    const Rule *fetch = rules_find(rules, RULE_FUNCTION, "fetchAll");
    assert_string_equal(fetch->opencl, "clEnqueueReadBuffer");
    assert_string_equal(fetch->note, "a | b");
    assert_string_equal(fetch->transfer, "streams");
    assert_true(fetch->links);
    assert_int_equal(rules_find(rules, RULE_VARIABLE, "laneOfMine")->uniformity, UNIFORM_NOT);
    assert_int_equal(rules_find(rules, RULE_VARIABLE, "warpOfMine")->uniformity, UNIFORM_IN_WARP);
    assert_int_equal(rules_find(rules, RULE_VARIABLE, "widthOfMine")->uniformity, UNIFORM_IN_BLOCK);

    static const char *const by_effect[] = {
        [EFFECT_NONE] = "halve",  [EFFECT_READ] = "first_of", [EFFECT_WRITE] = "clear",
        [EFFECT_ATOMIC] = "bump", [EFFECT_FENCE] = "order",   [EFFECT_BARRIER] = "meet",
        [EFFECT_WARP] = "poll",   [EFFECT_VOLATILE] = "ticks"};
    for (size_t effect = 0; effect < COUNT_OF(by_effect); effect++)
        assert_int_equal(device(rules, by_effect[effect])->effect, effect);
    assert_string_equal(device(rules, "rough_sine")->fast, "native_sin($0)");
    assert_true(device(rules, "rough_sine")->is_extern_c);
    assert_true(device(rules, "__builtin_mine")->is_builtin);
    assert_int_equal(device(rules, "halve")->needs, NEEDS_FP64);
    assert_int_equal(device(rules, "which_lanes")->needs, NEEDS_PTX);
    assert_int_equal(device(rules, "first_of")->spaces, 1 | 8);
    assert_true(device(rules, "bump")->is_atomic_with_host);
    assert_true(device(rules, "is_global")->is_tagged);
    assert_int_equal(device(rules, "stop")->state, STATE_LOG);
    assert_int_equal(device(rules, "take")->state, STATE_HEAP);
    assert_string_equal(device(rules, "answer")->portable, "42");
    assert_int_equal(device(rules, "poll")->mask, 0);
    assert_int_equal(device(rules, "poll")->offered, 1);
    assert_int_equal(device(rules, "meet")->mask, NO_OPERAND);
    // That release had no key for it.
    assert_true(device(rules, "halve")->reads_block_index);
    assert_false(device(rules, "sinf")->reads_block_index);
}

static void a_wrong_row_gets_its_line_and_the_nearest_word(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"device | void f() | g() | efect=barrier", "no key 'efect' (did you mean 'effect'?)"},
        {"device | void f() | g() | effect=barier", "(did you mean 'barrier'?)"},
        {"device | void f() | g() | Effect=warp", "(did you mean 'effect'?)"},
        {"device | void f() | g() | effect", "'effect' needs `=` and a value"},
        {"device | void f() | g() | effect=", "'' is no value of 'effect'"},
        {"device | void f() | g() | effect=read | effect=write", "'effect' twice"},
        {"device | void f() | g() | tagged=no", "'tagged' takes no value"},
        {"device | void f() | g() | spaces=global,locale", "(did you mean 'local'?)"},
        {"device | void f() | g() | requires=fp46", "(did you mean 'fp64'?)"},
        {"device | void f() | g() | offers=first", "the position of an operand"},
        {"device | int f(int) | 1 | $0", "no key '$0'"},
        {"function | f | g | effect=read", "a `function` row has no key 'effect'"},
        {"function | f | | refuse=9000", "C2CL and four digits"},
        {"ptx | add | $0 | operands=T,u23", "'u23' is no value of 'operands'"},
        {"devise | void f() | g()", "(did you mean 'device'?)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rules rules = {.arena = arena};
        Diagnostics diagnostics = {.arena = arena};
        const char *text =
            arena_printf(arena, "version 1\r\n\r\n%s\r\ntype | a | b |\r\n", cases[i][0]);
        assert_false(rules_add(&rules, &diagnostics, "my.rules", text, strlen(text)));
        assert_int_equal(diagnostics.list.count, 1);
        assert_int_equal(diagnostics.list.items[0]->location.line, 3);
        if (!strstr(diagnostics.list.items[0]->message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], diagnostics.list.items[0]->message);
    }
}

static void add_words(Text *table, const char *const *words, unsigned chosen) {
    const char *separator = "";
    for (unsigned i = 0; words[i]; i++) {
        if (!(chosen & 1u << i))
            continue;
        text_printf(table, "%s`%s`", separator, words[i]);
        separator = ", ";
    }
}

static const char *table_of_keys(void) {
    static const char *const values[] = {[VALUE_NONE] = "none",
                                         [VALUE_TEXT] = "text",
                                         [VALUE_CHOICE] = "one of ",
                                         [VALUE_SET] = "a list of ",
                                         [VALUE_OPERAND] = "a position, from 0",
                                         [VALUE_FIRST] = "none",
                                         [VALUE_ID] = "an ID",
                                         [VALUE_PTX_OPERANDS] = "a list of "};
    Text table = {.arena = arena};
    text_add(&table, "| Key | Kinds | Value | Meaning |\n|---|---|---|---|\n");
    for (const RuleKey *key = rule_keys; key->name; key++) {
        text_printf(&table, "| `%s` | ", key->name);
        if (key->kinds == (1u << RULE_KIND_COUNT) - 1)
            text_add(&table, "all");
        else
            add_words(&table, rule_kind_names, key->kinds);
        text_printf(&table, " | %s", values[key->value]);
        if (key->words)
            add_words(&table, key->words, ~0u);
        text_printf(&table, " | %s |\n", replaced(arena, key->meaning, "|", "\\|"));
    }
    return text_string(&table);
}

// UPDATE=1 rewrites the table.
static void the_manual_has_the_table_of_keys(void **state) {
    (void)state;
    const char *page = read_whole("docs/rules.md"), *start = strstr(page, "| Key |");
    assert_non_null(start);
    const char *end = strstr(start, "|\n\n");
    assert_non_null(end);
    const char *wanted =
        arena_printf(arena, "%.*s%s%s", (int)(start - page), page, table_of_keys(), end + 2);
    if (getenv("UPDATE"))
        assert_true(file_write_text(project_path("docs/rules.md"), wanted));
    else if (!equals(page, wanted))
        fail_msg("%s", "docs/rules.md is out of date; run this test with UPDATE=1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_for_the_first_release_keeps_its_meaning),
        cmocka_unit_test(a_wrong_row_gets_its_line_and_the_nearest_word),
        cmocka_unit_test(the_manual_has_the_table_of_keys)};
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
