// Comparing runs that are written out as the events of a trace.
#include "verify/reference.h"
#include "verify/report.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

// Single quotes stand for double ones. WORD(n) is four bytes that hold the integer n, and
// POINTER(position) the eight bytes at that position of `data`.
#define WORD(n) "'size':4,'stride':256,'hash':" #n ",'position':" POSITION_##n "}\n"
#define POSITION_1 "0"
#define POSITION_2 "4"
#define POSITION_3 "8"
#define POINTER(position) "'size':8,'stride':256,'hash':" #position ",'position':" #position "}\n"
#define ALLOCATION(address) "{'event':'allocation','size':64,'address':" #address "}\n"
#define LAUNCH(name) "{'event':'launch','kernel':'" name "'}\n"
#define BUFFER(layout) "{'event':'buffer','name':'v','layout':'" layout "','address':4096,"
#define DONE "{'event':'done'}\n"
#define KERNEL(n) LAUNCH("_Z1kPi") BUFFER("i") WORD(n) DONE
#define ARRAY(layout, position) LAUNCH("k") BUFFER(layout) POINTER(position) DONE
#define COPY(way, n) "{'event':'" way "','address':4096," WORD(n)

static const struct {
    uint32_t words[12];
    float reals[8]; // from position 48
} data = {{1, 2, 3, 0, 4096, 0, 8192, 0, 8200, 0, 2, 1}, {1, 1, 1.00002F, 1, 1, 1.0001F, 1, 1.01F}};
static Arena *arena;
static Options options;

static Run *run_of(const char *events, const char *output) {
    char *lines =
        arena_printf(arena, "{'event':'run'}\n" ALLOCATION(4096) ALLOCATION(8192) "%s", events);
    for (char *c = lines; (c = strchr(c, '\''));)
        *c = '"';
    RunList runs = {0};
    Records records = {lines, strlen(lines), (const unsigned char *)&data, sizeof data};
    assert_null(records_read(arena, records, &runs, &(Call){0}));
    Output *text = NEW(arena, Output);
    *text = (Output){"", contents_of_bytes(output, strlen(output))};
    PUSH(arena, runs.items[0]->outputs, text);
    return runs.items[0];
}

// The CUDA runs go through a reference file on their way.
static Comparison *compare(Run *first, Run *second, Run *port) {
    RunList recorded = {0}, reference = {0}, ports = {0};
    PUSH(arena, recorded, first);
    PUSH(arena, recorded, second);
    PUSH(arena, ports, port);
    Text file = reference_encode(arena, recorded, &(Call){0}, 1024);
    assert_null(reference_decode(arena, file.bytes, file.length, &reference, &(Call){0}));
    return compare_runs(arena, &options, reference, ports);
}

static const char *cause(const Comparison *c) {
    return c->findings.count ? c->findings.items[0]->message : "match";
}

static const char *data_cause(const char *first, const char *second, const char *port) {
    return cause(compare(run_of(first, ""), run_of(second ? second : first, ""), run_of(port, "")));
}

static const char *text_cause(const char *first, const char *second, const char *port) {
    return cause(compare(run_of(KERNEL(1), first), run_of(KERNEL(1), second ? second : first),
                         run_of(KERNEL(1), port)));
}

#define assert_has(text, part) assert_string_equal(strstr(text, part) ? part : text, part)

static void numbers_in_text_have_tolerances(void **state) {
    (void)state;
    assert_has(text_cause("x = 1.000000  9\n", NULL, "x = 1.000001 9\r\n"), "match");
    assert_has(text_cause("x = 12.34 -0 nan\n", NULL, "x = 12.35 0 -nan\n"), "match");
    assert_has(text_cause("x = 1.5\n", NULL, "x = 1.6\n"), "line 1 of standard output");
    assert_has(text_cause("a\n100000000\n", NULL, "a\n100000001\n"), "line 2");
    assert_has(text_cause("x = 1.0\n", NULL, "x = nan\n"), "line 1");
    assert_has(text_cause("a\n", NULL, "a\nb\n"), "port: b");
    assert_has(text_cause("a\nb\n", NULL, "a\n"), "CUDA: b");
}

static void timings_are_set_aside_but_not_the_rest_of_their_line(void **state) {
    (void)state;
    assert_has(text_cause("PASS 7 3.1\n", "PASS 7 3.2\n", "PASS 7 99\n"), "match");
    assert_has(text_cause("PASS 7 3.1\n", "PASS 7 3.2\n", "FAIL 7 3.1\n"), "line 1");
    assert_has(text_cause("PASS 7 3.1\n", "PASS 7 3.2\n", "PASS 8 3.1\n"), "line 1");
    assert_has(text_cause("sum 5 in 0.00 (ms)\n", NULL, "sum 5 in 2.50 (ms)\n"), "match");
    assert_has(text_cause("sum 5 in 0.00 (ms)\n", NULL, "sum 6 in 2.50 (ms)\n"), "line 1");
    assert_has(text_cause("at 0x7f0012345000\n", NULL, "at 0x55001234a000\n"), "match");
    assert_has(text_cause("hash 0x12345000\n", NULL, "hash 0x1234a000\n"), "line 1");
    assert_has(text_cause("5 samples\n", NULL, "6 samples\n"), "line 1");
    assert_has(text_cause("try 1\nok\n", "try 1\ntry 2\nok\n", "ok\n"), "match");
    assert_has(text_cause("try 1\nok\n", "try 1\ntry 2\nok\n", "bad\n"), "port: bad");
}

static void order_of_lines_counts_unless_cuda_varies_it(void **state) {
    (void)state;
    assert_has(text_cause("t 1\nt 2\nt 3\n", NULL, "t 3\nt 1\nt 2\n"), "--any-order");
    assert_has(text_cause("t 1\nt 2\nt 3\n", "t 2\nt 1\nt 3\n", "t 3\nt 1\nt 2\n"), "match");
    assert_has(text_cause("t 1\nt 2\nt 3\n", "t 2\nt 1\nt 3\n", "t 4\nt 1\nt 2\n"), "port: t 4");
}

static void first_cause_comes_first(void **state) {
    (void)state;
    assert_has(data_cause(KERNEL(1) KERNEL(2) COPY("download", 2), NULL,
                          KERNEL(1) KERNEL(3) COPY("download", 3)),
               "argument v of k, after launch 2: element 0 (int32) is 3, but 2 with CUDA");
    assert_has(data_cause(COPY("upload", 1) KERNEL(2), NULL, COPY("upload", 2) KERNEL(3)),
               "the host code sent other data");
    assert_has(data_cause(KERNEL(1) COPY("download", 1), NULL, KERNEL(1) COPY("download", 2)),
               "last written by launch 1 of k");
    assert_has(data_cause(KERNEL(1) KERNEL(1), NULL, KERNEL(1)), "launch 2 of k is missing");
    assert_has(data_cause(KERNEL(1), NULL, KERNEL(1) KERNEL(1)), "launch 2 of k is one too many");
    assert_has(data_cause(KERNEL(1) COPY("download", 1), NULL, KERNEL(1)), "missing in the port");
    assert_has(data_cause(KERNEL(1), NULL, LAUNCH("_Z1kPi") "{'event':'failed'}\n"),
               "failed in the port");
}

static void unstable_data_is_set_aside_and_nothing_is_no_match(void **state) {
    (void)state;
    assert_has(data_cause(KERNEL(1) KERNEL(1), KERNEL(1) KERNEL(2), KERNEL(1) KERNEL(3)), "match");
    assert_has(data_cause(KERNEL(1), KERNEL(2), KERNEL(3)), "nothing was compared");
    assert_has(data_cause("", NULL, ""), "nothing was compared");
    assert_has(data_cause(LAUNCH("k") DONE, NULL, LAUNCH("k") DONE), "nothing was compared");
}

static void order_of_elements_counts_unless_cuda_varies_it(void **state) {
    (void)state;
    const char *sorted = ARRAY("i", 0), *swapped = ARRAY("i", 40), *wrong = ARRAY("i", 4);
    Comparison *c = compare(run_of(sorted, ""), run_of(sorted, ""), run_of(swapped, ""));
    assert_has(cause(c), "2 of 2 elements differ");
    assert_has(c->notes.items[0], "--unordered-data 'k:v'");
    assert_has(data_cause(sorted, swapped, swapped), "match");
    assert_has(data_cause(sorted, swapped, wrong), "argument v of k");
}

static void noise_in_cuda_widens_the_tolerance_only_so_far(void **state) {
    (void)state;
    const char *exact = ARRAY("f", 48), *noisy = ARRAY("f", 56);
    assert_has(data_cause(exact, exact, ARRAY("f", 64)), "argument v of k");
    assert_has(data_cause(exact, noisy, ARRAY("f", 64)), "match");
    assert_has(data_cause(exact, noisy, ARRAY("f", 72)), "argument v of k");
}

static void buffers_sized_by_the_device_leave_the_output_to_decide(void **state) {
    (void)state;
    const char *cuda = LAUNCH("k") BUFFER("i") WORD(1) DONE COPY("download", 1);
    const char *port = ARRAY("i", 0) "{'event':'download','address':4096," POINTER(0);
    assert_has(cause(compare(run_of(cuda, "3\n"), run_of(cuda, "3\n"), run_of(port, "3\n"))),
               "match");
    assert_has(data_cause(cuda, NULL, port), "nothing was compared");
}

static void stored_pointers_are_compared_by_offset(void **state) {
    (void)state;
    const char *cuda = LAUNCH("k") BUFFER("P") POINTER(16) DONE;
    assert_has(data_cause(cuda, NULL, LAUNCH("k") BUFFER("P") POINTER(24) DONE), "match");
    assert_has(data_cause(cuda, NULL, LAUNCH("k") BUFFER("P") POINTER(32) DONE), "(pointer)");
}

static void kernels_pair_up_where_compilers_mangle_differently(void **state) {
    (void)state;
    assert_has(
        data_cause(
            LAUNCH("_ZN19_GLOBAL__N__5c_a_cu1kEv") BUFFER("i") WORD(1) DONE LAUNCH("_Z1sv") DONE,
            NULL, LAUNCH("_ZN12_GLOBAL__N_11kEv") BUFFER("i") WORD(1) DONE LAUNCH("_ZL1sv") DONE),
        "match");
}

static void long_series_keep_their_last_launch(void **state) {
    (void)state;
    Text start = {.arena = arena};
    for (int i = 0; i < 20; i++)
        text_add(&start, KERNEL(1));
    assert_has(data_cause(arena_printf(arena, "%s" KERNEL(2), start.bytes), NULL,
                          arena_printf(arena, "%s" KERNEL(3), start.bytes)),
               "after launch 21");
}

static void verdict_names_the_largest_cost(void **state) {
    (void)state;
    const char *why;
    Timings t = {.kernels = {.count = 1000, .port.median = 2e-3}, .transfers.port.median = 1e-3};
    assert_string_equal(bound_by(arena, &t, &why), "kernels");
    t.transfers.port.median = 3e-3;
    assert_string_equal(bound_by(arena, &t, &why), "transfers");
    t.peak.command_seconds = 5e-6;
    assert_string_equal(bound_by(arena, &t, &why), "launches");
    assert_has(why, "launches about 5.00 ms (1000 at 5.00 us)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_in_text_have_tolerances),
        cmocka_unit_test(timings_are_set_aside_but_not_the_rest_of_their_line),
        cmocka_unit_test(order_of_lines_counts_unless_cuda_varies_it),
        cmocka_unit_test(first_cause_comes_first),
        cmocka_unit_test(unstable_data_is_set_aside_and_nothing_is_no_match),
        cmocka_unit_test(order_of_elements_counts_unless_cuda_varies_it),
        cmocka_unit_test(noise_in_cuda_widens_the_tolerance_only_so_far),
        cmocka_unit_test(buffers_sized_by_the_device_leave_the_output_to_decide),
        cmocka_unit_test(stored_pointers_are_compared_by_offset),
        cmocka_unit_test(kernels_pair_up_where_compilers_mangle_differently),
        cmocka_unit_test(long_series_keep_their_last_launch),
        cmocka_unit_test(verdict_names_the_largest_cost),
    };
    arena = arena_new();
    options = options_default(FOR_VERIFY, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
