// Comparing buffers as typed elements, whole and sampled.
#include "verify/data/difference.h"
#include "verify/data/unsampled.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static Arena *arena;
static const Tolerance defaults = {-1, -1, -1};

static Difference compare_with(const void *expected, const void *actual, size_t size,
                               ElementRules rules, size_t keep) {
    Contents whole = contents_of_bytes(expected, size), port = contents_of_bytes(actual, size);
    Contents reference = contents_thin(arena, &whole, keep);
    // As in a reference of version 1.
    Sums sums = sums_make(&whole);
    reference.sums = &sums;
    return contents_compare(arena, &reference, &port, &rules);
}

static Difference compare(const void *expected, const void *actual, size_t size,
                          const char *layout) {
    return compare_with(expected, actual, size,
                        (ElementRules){.layout = layout, .tolerance = defaults}, SIZE_MAX);
}

static bool floats_differ(float expected, float actual, Tolerance tolerance) {
    return compare_with(&expected, &actual, sizeof actual,
                        (ElementRules){.layout = "f", .tolerance = tolerance}, SIZE_MAX)
        .differs;
}

static void each_tolerance_is_enough_alone(void **state) {
    (void)state;
    assert_false(floats_differ(1, 1.25F, (Tolerance){0.25, 0, 0}));
    assert_true(floats_differ(1, 1.26F, (Tolerance){0.25, 0, 0}));
    assert_false(floats_differ(1000, 1001, (Tolerance){0, 1e-3, 0}));
    assert_true(floats_differ(1000, 1002, (Tolerance){0, 1e-3, 0}));
    assert_false(floats_differ(1, 1 + 3 * FLT_EPSILON, (Tolerance){0, 0, 3}));
    assert_true(floats_differ(1, 1 + 4 * FLT_EPSILON, (Tolerance){0, 0, 3}));
    assert_false(floats_differ(-FLT_TRUE_MIN, FLT_TRUE_MIN, (Tolerance){0, 0, 2}));
    assert_false(floats_differ(0.0F, -0.0F, (Tolerance){0, 0, 0}));
}

static void nan_and_infinity_agree_only_with_their_like(void **state) {
    (void)state;
    Tolerance loose = {INFINITY, 1e9, 1e12};
    assert_false(floats_differ(NAN, -NAN, defaults));
    assert_true(floats_differ(1, NAN, loose));
    assert_true(floats_differ(NAN, 1, loose));
    assert_true(floats_differ(FLT_MAX, INFINITY, loose));
    assert_true(floats_differ(INFINITY, -INFINITY, loose));
}

static void default_tolerance_follows_the_scale_of_the_buffer(void **state) {
    (void)state;
    assert_false(compare((float[]){100, 200, 0}, (float[]){100, 200, 1e-5F}, 12, "f").differs);
    assert_true(compare((float[]){1e-9F, 2e-9F, 0}, (float[]){1e-9F, 3e-9F, 0}, 12, "f").differs);
    assert_true(
        compare((float[]){FLT_MAX, FLT_MAX, 1}, (float[]){FLT_MAX, FLT_MAX, 2}, 12, "f").differs);
    assert_true(compare((float[]){1, 2, 1e-12F}, (float[]){1, 2, 9e-7F}, 12, "f").differs);
    assert_true(compare((double[]){1}, (double[]){1 + 1e-8}, 8, "d").differs);
}

static void integers_are_exact_and_halves_are_reals(void **state) {
    (void)state;
    Difference d = compare((int[]){1 << 30, -5, 7}, (int[]){1 << 30, -6, 8}, 12, "i");
    assert_int_equal(d.index, 1);
    assert_int_equal(d.differing, 2);
    assert_string_equal(d.expected, "-5");
    assert_string_equal(d.actual, "-6");
    assert_false(compare((uint16_t[]){0x3c00}, (uint16_t[]){0x3c01}, 2, "e").differs);
    assert_string_equal(compare((uint16_t[]){0x3c00}, (uint16_t[]){0xc100}, 2, "e").actual, "-2.5");
    assert_string_equal(compare((uint16_t[]){0x3f80}, (uint16_t[]){0x4020}, 2, "E").actual, "2.5");
}

static void structs_skip_padding_and_addresses(void **state) {
    (void)state;
    struct {
        char tag, padding[3];
        float value;
        uint64_t pointer;
    } a[2] = {{1, "ab", 1, 4096}, {2, "cd", 2, 0}}, b[2] = {{1, "xy", 1, 8192}, {2, "zz", 2, 0}};
    assert_false(compare(a, b, sizeof a, "b3xfP").differs);
    b[1].pointer = 8192;
    Difference d = compare(a, b, sizeof a, "b3xfP");
    assert_int_equal(d.index, 1);
    assert_int_equal(d.field_offset, 8);
    // A copy may start within an element.
    d = compare_with((char *)a + 4, (char *)b + 4, sizeof a - 4,
                     (ElementRules){.layout = "b3xfP", .phase = 4, .tolerance = defaults},
                     SIZE_MAX);
    assert_string_equal(d.type, "pointer");
    assert_int_equal(layout_size("99999999999999999999f"), 0);
    assert_int_equal(layout_size("3"), 0);
}

static void unknown_data_is_taken_for_reals_only_if_it_looks_so(void **state) {
    (void)state;
    Difference d = compare((float[]){1.5F, 2}, (float[]){1.5F + FLT_EPSILON, 2}, 8, NULL);
    assert_true(d.is_guessed && !d.differs);
    assert_true(compare((int[]){100, 200}, (int[]){101, 200}, 8, NULL).differs);
}

static void integers_do_not_hide_among_reals(void **state) {
    (void)state;
    struct {
        int index;
        float value;
    } a[2] = {{5, 1.5F}, {6, 2.5F}}, b[2] = {{5, 1.5F}, {7, 2.5F}};
    assert_true(compare(a, b, sizeof a, NULL).differs);
    assert_true(compare(a, b, sizeof a, "f").differs);
    assert_true(compare("abcdef", "abcdeF", 6, "f").differs);
}

// Moves one real at a time, of every magnitude and both signs, by a multiple of its tolerance.
static void cells_pass_small_errors_and_none_beyond_the_tolerance(void **state) {
    (void)state;
    enum { COUNT = 200 };
    double a[COUNT], b[COUNT];
    for (int i = 0; i < COUNT; i++)
        a[i] = b[i] = i % 50 ? sin(i) * pow(10, i % 9 - 4) : 0;
    a[1] = b[1] = INFINITY;
    a[2] = NAN;
    b[2] = -NAN;
    const Scalar *scalar = find_scalar('d');
    Contents whole = contents_of_bytes((char *)a, sizeof a);
    Contents port = contents_of_bytes((char *)b, sizeof b);
    Elements elements = elements_of(arena, "d", 0);
    Allowance allowance = allowance_for(&whole, &elements, scalar, defaults);
    const Cells *cells = cells_make(arena, &whole, scalar, &allowance);
    const double multiples[] = {0.3, -0.3, 1.001, -1.001, 2, 1e9};
    for (int i = 3; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT_OF(multiples); j++) {
            b[i] = a[i] + multiples[j] * fmax(allowance.absolute, allowance.relative * fabs(a[i]));
            assert_int_equal(cells_first_miss(cells, &port, scalar) < PART_COUNT,
                             fabs(multiples[j]) > 1);
        }
        b[i] = a[i];
    }
    allowance.relative /= 2;
    assert_false(cells_suffice(cells, &allowance));
}

static void samples_alone_prove_nothing(void **state) {
    (void)state;
    enum { COUNT = 10000, UNSAMPLED = 5100 };
    static float a[COUNT], b[COUNT];
    for (int i = 0; i < COUNT; i++)
        a[i] = b[i] = (float)i;
    b[UNSAMPLED] = a[UNSAMPLED + 1];
    b[UNSAMPLED + 1] = a[UNSAMPLED];
    Contents whole = contents_of_bytes((char *)a, sizeof a);
    Contents thin = contents_thin(arena, &whole, 1024),
             port = contents_of_bytes((char *)b, sizeof b);
    static const char *const layouts[] = {"f", "e", "fi"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        ElementRules rules = {.layout = layouts[i], .tolerance = defaults};
        assert_int_equal(contents_compare(arena, &thin, &port, &rules).rest, REST_UNKNOWN);
        // Nor do sums, unless the samples show rounding that explains the other hash.
        assert_int_equal(compare_with(a, b, sizeof a, rules, 1024).rest, REST_UNKNOWN);
    }
}

static void checksums_and_sums_see_between_the_samples(void **state) {
    (void)state;
    enum { COUNT = 100000, UNSAMPLED = 50100 };
    static float a[COUNT], b[COUNT];
    for (int i = 0; i < COUNT; i++) {
        a[i] = (float)(i % 100 + 1);
        b[i] = a[i] * (1 + FLT_EPSILON);
    }
    ElementRules reals = {.layout = "f", .tolerance = defaults};
    Difference d = compare_with(a, b, sizeof a, reals, 4096);
    assert_true(d.is_sampled && !d.differs && d.rest == REST_SUMS_AGREE);
    assert_in_range(d.compared, 512, 1024);

    const float faults[] = {NAN, 1000};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        b[UNSAMPLED] = faults[i];
        d = compare_with(a, b, sizeof a, reals, 4096);
        assert_true(d.differs && !d.expected);
        assert_in_range(UNSAMPLED, d.index, d.index + d.span);
    }
    memcpy(b, a, sizeof a);
    b[UNSAMPLED] = nextafterf(a[UNSAMPLED], 0);
    assert_true(compare_with(a, b, sizeof a, (ElementRules){.layout = "I"}, 4096).differs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tolerance_is_enough_alone),
        cmocka_unit_test(nan_and_infinity_agree_only_with_their_like),
        cmocka_unit_test(default_tolerance_follows_the_scale_of_the_buffer),
        cmocka_unit_test(integers_are_exact_and_halves_are_reals),
        cmocka_unit_test(structs_skip_padding_and_addresses),
        cmocka_unit_test(unknown_data_is_taken_for_reals_only_if_it_looks_so),
        cmocka_unit_test(integers_do_not_hide_among_reals),
        cmocka_unit_test(cells_pass_small_errors_and_none_beyond_the_tolerance),
        cmocka_unit_test(samples_alone_prove_nothing),
        cmocka_unit_test(checksums_and_sums_see_between_the_samples),
    };
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
