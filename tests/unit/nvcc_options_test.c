// nvcc's command line, as Makefiles and CMake write it.
#include "project/nvcc_options.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static Arena *arena;

static const char *try_line(const char *line, NvccOptions *options) {
    StringList words = {0};
    assert_true(shell_split(arena, line, &words));
    return nvcc_parse(arena, words, "", options);
}

static NvccOptions parse(const char *line) {
    NvccOptions options = {0};
    assert_null(try_line(line, &options));
    return options;
}

static const char *preprocessor_flags(const char *line) {
    CompileFlags flags = parse(line).flags;
    Text text = {.arena = arena};
    for (size_t i = 0; i < flags.preprocessor.count; i++)
        text_printf(&text, "[%s %s]", flags.preprocessor.items[i].option,
                    flags.preprocessor.items[i].value);
    return text_string(&text);
}

static void values_take_every_form(void **state) {
    (void)state;
    assert_string_equal(preprocessor_flags("-Ia -I b -I=c --include-path d,e -isystem=f -isystemg"),
                        "[-I a][-I b][-I c][-I d][-I e][-isystem f][-isystem g]");
    assert_string_equal(preprocessor_flags("-DA=1,B '-DF(x,y)=x' '-DS=\"a,b\"' '-DL=1\\,2' -U A"),
                        "[-D A=1][-D B][-D F(x,y)=x][-D S=\"a,b\"][-D L=1,2][-U A]");
    assert_string_equal(parse("-oout").output, "out");
    assert_string_equal(parse("--std c++14").flags.standard, "c++14");
}

static void host_flags_are_sorted_out(void **state) {
    (void)state;
    const char *line = "-Xcompiler '-Wall -D A,-fopenmp' -Xcompiler=-Iinc -O3 -g -march=native";
    assert_string_equal(preprocessor_flags(line), "[-D A][-I inc]");
    assert_string_equal(shell_join(arena, parse(line).flags.host),
                        "-Wall -fopenmp -O3 -g -march=native");
    assert_string_equal(shell_join(arena, parse("-Xcompiler -Wl,-z,now -O a.cu").flags.host),
                        "-Wl,-z,now -O");
}

static void flags_of_nvidia_tools_take_their_values_along(void **state) {
    (void)state;
    NvccOptions options = parse("-Xptxas -v -maxrregcount 32 -Werror all-warnings -t4 --threads 2 "
                                "-lineinfo -lcudart -lcublas -lz -code sm_80 a.cu");
    assert_string_equal(shell_join(arena, options.inputs), "a.cu");
    assert_string_equal(shell_join(arena, options.libraries), "z");
    assert_int_equal(options.flags.host.count, 0);
}

static void the_newest_known_architecture_wins(void **state) {
    (void)state;
    assert_int_equal(parse("-arch=native").flags.architecture, 0);
    assert_int_equal(parse("-arch sm_35").flags.architecture, 350);
    assert_int_equal(
        parse("-gencode arch=compute_120,code=sm_120 -gencode=arch=compute_60,code=sm_60"
              " --generate-code=arch=compute_86,code=[compute_86,sm_86]")
            .flags.architecture,
        860);
}

static void options_files_nest(void **state) {
    (void)state;
    assert_true(file_write_text("outer.rsp", "\xEF\xBB\xBF-I\"a b\"\r\n-optf inner.rsp\r\n"));
    assert_true(file_write_text("inner.rsp", "-DX"));
    assert_string_equal(preprocessor_flags("--options-file outer.rsp"), "[-I a b][-D X]");
}

static void mistakes_are_named(void **state) {
    (void)state;
    assert_true(file_write_text("loop.rsp", "-optf loop.rsp"));
    static const char *const cases[][2] = {
        {"a.cu -o", "-o needs a value"},      {"-rdc=maybe", "true or false"},
        {"-x fortran", "'fortran'"},          {"-optix-ir a.cu", "-optix-ir"},
        {"-optf absent.rsp", "'absent.rsp'"}, {"-optf loop.rsp", "loop"},
        {"-Xcompiler \\\"-Wall", "quote"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = try_line(cases[i][0], &(NvccOptions){0});
        assert_non_null(problem);
        assert_non_null(strstr(problem, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_take_every_form),
        cmocka_unit_test(host_flags_are_sorted_out),
        cmocka_unit_test(flags_of_nvidia_tools_take_their_values_along),
        cmocka_unit_test(the_newest_known_architecture_wins),
        cmocka_unit_test(options_files_nest),
        cmocka_unit_test(mistakes_are_named)};
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
