// Paths, files and child processes.
#include "support/files.h"
#include "support/json.h"
#include "support/outputs.h"
#include "support/process.h"
#include "support/strings.h"

#include <setjmp.h>
#include <stdint.h>
#include <unistd.h>

#include <cmocka.h>

static Arena *arena;

static void paths_are_compared_by_whole_names(void **state) {
    (void)state;
    assert_string_equal(path_within("/a/b", "/a/b/c"), "c");
    assert_string_equal(path_within("/", "/a"), "a");
    assert_null(path_within("/a/b", "/a/bc"));
    assert_string_equal(path_relative(arena, "/a/b/c", "/a/bc/d"), "../../bc/d");
    assert_string_equal(path_common_folder(arena, "/a/b/c", "/a/bc"), "/a");
    assert_string_equal(path_absolute(arena, "/absent/x/.././y"), "/absent/y");
    assert_string_equal(uri_decode(arena, uri_encode(arena, "a b/\xE9%41")), "a b/\xE9%41");
}

static void a_failed_write_leaves_nothing_behind(void **state) {
    (void)state;
    assert_true(file_write("new/deep/file", "a\0b", 3));
    assert_false(file_write_text("new/deep", "not a folder"));
    StringList names = {0};
    assert_true(folder_list(arena, "new", &names));
    assert_string_equal(shell_join(arena, names), "deep");
    size_t size = 0;
    assert_memory_equal(file_read(arena, "new/deep/file", &size), "a\0b", 4);
    assert_int_equal(size, 3);
}

static void a_write_goes_through_no_link(void **state) {
    (void)state;
    assert_true(file_write_text("precious", "kept"));
    assert_int_equal(symlink("precious", "soft") | link("precious", "hard"), 0);
    assert_true(is_same_file("soft", "hard") && is_same_file("absent", "./absent"));
    assert_true(file_write_text("soft", "new") && file_write_text("hard", "new"));
    assert_string_equal(file_read(arena, "precious", NULL), "kept");
    assert_false(is_same_file("soft", "hard"));
}

static void a_copy_has_the_same_bytes_and_mode(void **state) {
    (void)state;
    const char *text = arena_printf(arena, "%200000d", 1);
    assert_true(file_replace("script", text, 200000, 0750) && file_copy("script", "a/copy"));
    assert_string_equal(file_digest(arena, "a/copy"), text_digest(arena, text, 200000));
    assert_int_equal(file_mode("a/copy"), 0750);
    assert_true(file_write_text("a/copy", "new"));
    assert_int_equal(file_mode("a/copy"), 0750);
}

static void a_child_gets_its_surroundings(void **state) {
    (void)state;
    Process process = {.folder = "/", .capture_output = true, .capture_errors = true};
    STRINGS_ADD(arena, &process.arguments, "sh", "-c",
                "echo $PWD $A ${HOME-no}; echo b >&2; exit 3");
    STRINGS_ADD(arena, &process.environment, "A=1", "A=2", "HOME");
    ProcessResult result = process_run(arena, &process);
    assert_string_equal(result.output, "/ 2 no\n");
    assert_string_equal(result.errors, "b\n");
    assert_int_equal(result.status, 3);
}

static void a_child_that_never_ends_is_killed(void **state) {
    (void)state;
    Process process = {.time_limit = 0.05};
    STRINGS_ADD(arena, &process.arguments, "sleep", "infinity");
    assert_true(process_run(arena, &process).timed_out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(paths_are_compared_by_whole_names),
                                       cmocka_unit_test(a_failed_write_leaves_nothing_behind),
                                       cmocka_unit_test(a_write_goes_through_no_link),
                                       cmocka_unit_test(a_copy_has_the_same_bytes_and_mode),
                                       cmocka_unit_test(a_child_gets_its_surroundings),
                                       cmocka_unit_test(a_child_that_never_ends_is_killed)};
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
