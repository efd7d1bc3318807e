// In text, words must be the same and numbers close. Only two things excuse a number: it varies
// between the CUDA runs, or its unit shows it to be a duration or a rate. The rest of its line
// still counts, so "PASS in 3 ms" never matches "FAIL in 4 ms".
#include "verify/compare/text.h"

#include "support/text.h"
#include "verify/compare/lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define OUR_MESSAGE "cuda2cl: "
enum { MAX_LINE_FINDINGS = 5, MAX_LINE_NOTES = 50, SHOWN_LENGTH = 200, COMPUTED_DIGITS = 4 };

// The numbers at one place in the lines of one form.
typedef struct {
    LIST(double) magnitudes;
    double scale;
    bool has_scale;
} Column;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    UnitPatterns units;
    LIST(regex_t *) ignored;
    const char *title;
    Topic topic;
    bool is_standard_error;
    LIST(Lines) references; // one for each CUDA run
    Map columns;            // by form
    struct {
        const Line *line;
        Column *columns;
        bool is_row;
    } last; // that was looked up
    Score score;
} Matcher;

// ---- Reading

static void set_aside(Matcher *m, const Line *line, const char *why) {
    if (m->comparison->notes.count < MAX_LINE_NOTES)
        add_note(m->comparison, line->form, "set aside %s line %zu of %s: %.*s", why,
                 line->position, m->title, SHOWN_LENGTH, line->text);
}

static bool is_ignored(const Matcher *m, const char *text) {
    FOR_EACH (const regex_t, pattern, m->ignored)
        if (regexec(pattern, text, 0, NULL, 0) == 0)
            return true;
    return false;
}

static const char *hide_device(Arena *arena, const char *text, const char *device) {
    const char *found = device && *device ? strstr(text, device) : NULL;
    return found ? arena_printf(arena, "%.*s(device)%s", (int)(found - text), text,
                                found + strlen(device))
                 : text;
}

static Lines read_lines(Matcher *m, const Contents *contents, const char *device, bool is_counted) {
    Lines lines = {0};
    char *rest = arena_alloc(m->arena, contents->size + 1);
    for (size_t i = 0; i < contents->size; i++)
        rest[i] = (char)(contents->bytes[i] ? contents->bytes[i] : 1);
    for (size_t position = 1; rest && *rest; position++) {
        const char *text = hide_device(m->arena, strsep(&rest, "\n"), device);
        if (m->is_standard_error && starts_with(text, OUR_MESSAGE))
            continue;
        Line *line = line_read(m->arena, text, position);
        if (!is_ignored(m, text)) {
            PUSH(m->arena, lines, line);
        } else if (is_counted) {
            m->score.set_aside++;
            set_aside(m, line, "the ignored");
        }
    }
    return lines;
}

// ---- Scales

// A line without words is a row of a matrix, and all its numbers are of a kind.
static Column *column_of(Matcher *m, const Line *line, size_t index) {
    if (m->last.line != line) {
        m->last.line = line;
        m->last.is_row = !line->form[strspn(line->form, "# ,;|[]()")];
        m->last.columns = map_get(&m->columns, line->form);
    }
    if (!m->last.columns) {
        size_t count = 0;
        for (const char *c = line->form; *c; c++)
            count += *c == '#';
        m->last.columns = arena_alloc(m->arena, count * sizeof(Column));
        map_put(m->arena, &m->columns, line->form, m->last.columns);
    }
    return &m->last.columns[m->last.is_row ? 0 : index];
}

static void collect_columns(Matcher *m) {
    FOR_EACH (const Line, line, m->references.items[0]) {
        for (size_t i = 0; i < line->numbers.count; i++) {
            const Number *number = &line->numbers.items[i];
            if (!isfinite(number->value) || number->value == 0 || number_is_integer(number))
                continue;
            Column *column = column_of(m, line, i);
            PUSH(m->arena, column->magnitudes, fabs(number->value));
        }
    }
}

static double excess_at(Matcher *m, const Line *expected, const Line *actual, size_t index) {
    const Number *a = &expected->numbers.items[index], *b = &actual->numbers.items[index];
    Tolerance tolerance = m->comparison->options->tolerance;
    if (a->value == b->value)
        return number_excess(tolerance, 0, a, b);
    Column *column = column_of(m, expected, index);
    if (!column->has_scale)
        column->scale = median_scale(column->magnitudes.items, column->magnitudes.count);
    column->has_scale = true;
    return number_excess(tolerance, column->scale, a, b);
}

// ---- Order and count

static size_t count_unlike(Matcher *m, Lines a, Lines b) {
    size_t unlike = 0;
    FOR_EACH (const Line, line, a) {
        const Line *other = b.items[line_index];
        bool is_like = have_same_form(line, other);
        for (size_t i = 0; is_like && i < line->numbers.count; i++)
            is_like = excess_at(m, line, other, i) <= 1 ||
                      number_unit(&m->units, line, &line->numbers.items[i]);
        unlike += !is_like;
    }
    return unlike;
}

// Whether two texts have lines in another order, as printf in a kernel gives.
static bool is_shuffled(Matcher *m, Lines a, Lines b) {
    size_t unlike = a.count == b.count ? count_unlike(m, a, b) : 0;
    return unlike >= 2 &&
           2 * count_unlike(m, lines_sorted(m->arena, a), lines_sorted(m->arena, b)) < unlike;
}

static Map count_forms(Arena *arena, Lines lines) {
    Map counts = {0};
    FOR_EACH (const Line, line, lines)
        map_put(arena, &counts, line->form, (void *)((size_t)map_get(&counts, line->form) + 1));
    return counts;
}

// If the CUDA runs do not print a form of line equally often, as many count as every run has. The
// port may have fewer still, but not none. `counts` has one more map, for the port.
static Lines regular_lines(Matcher *m, Lines lines, const Map *counts) {
    Lines kept = {0};
    Map seen = {0};
    FOR_EACH (Line, line, lines) {
        size_t least = SIZE_MAX, most = 0, before = (size_t)map_get(&seen, line->form);
        for (size_t i = 0; i < m->references.count; i++) {
            size_t count = (size_t)map_get(&counts[i], line->form);
            least = count < least ? count : least;
            most = count > most ? count : most;
        }
        size_t in_port = (size_t)map_get(&counts[m->references.count], line->form);
        map_put(m->arena, &seen, line->form, (void *)(before + 1));
        if (least == most || (before < least && (before < in_port || !in_port)))
            PUSH(m->arena, kept, line);
        else
            set_aside(m, line, "the irregular");
    }
    return kept;
}

// Afterwards, all the CUDA runs have the same number of lines.
static void drop_irregular_lines(Matcher *m, Lines *actual) {
    size_t count = m->references.count;
    Lines *all = m->references.items;
    bool are_as_long = true;
    for (size_t i = 1; i < count; i++)
        are_as_long &= all[i].count == all[0].count;
    if (are_as_long)
        return;
    Map *counts = arena_alloc(m->arena, (count + 1) * sizeof *counts);
    for (size_t i = 0; i <= count; i++)
        counts[i] = count_forms(m->arena, i < count ? all[i] : *actual);
    for (size_t i = 0; i < count; i++)
        all[i] = regular_lines(m, all[i], counts);
    *actual = regular_lines(m, *actual, counts);
}

// ---- One line. `versions` has it from each CUDA run.

// A duration that every CUDA run gives to many digits was computed, not measured.
static bool is_measured(const Matcher *m, Lines versions, size_t index, double noise) {
    const Line *line = versions.items[0];
    const Number *number = &line->numbers.items[index];
    Unit unit = number_unit(&m->units, line, number);
    if (unit != UNIT_DURATION)
        return unit == UNIT_RATE;
    return noise > 0 || versions.count == 1 || speaks_of_a_clock(&m->units, line) ||
           number_significant_digits(number) < COMPUTED_DIGITS;
}

// Device memory often has the same addresses in every run.
static bool is_address(const Matcher *m, const Number *expected, const Number *actual) {
    const Run *run = m->comparison->reference.items[0];
    return starts_with(expected->start, "0x") && starts_with(actual->start, "0x") &&
           actual->value > 0 &&
           run_allocation(run, run->allocations.count, strtoull(expected->start, NULL, 16));
}

typedef enum { AGREES, EXCUSED, DIFFERS } Agreement;

// A real that varies only by rounding does not become free to be anything, and none to be NaN.
static Agreement judge_number(Matcher *m, Lines versions, const Line *actual, size_t index) {
    const Line *expected = versions.items[0];
    double noise = 0, excess = excess_at(m, expected, actual, index);
    bool is_new_nan = isnan(actual->numbers.items[index].value);
    FOR_EACH (const Line, version, versions) {
        noise = fmax(noise, excess_at(m, expected, version, index));
        is_new_nan &= !isnan(version->numbers.items[index].value);
    }
    if (excess <= 1)
        return noise > MAX_ROUNDING ? EXCUSED : AGREES;
    bool varies = !is_new_nan && (noise > MAX_ROUNDING || excess <= noise * NOISE_MARGIN);
    return varies || is_measured(m, versions, index, noise) ||
                   is_address(m, &expected->numbers.items[index], &actual->numbers.items[index])
               ? EXCUSED
               : DIFFERS;
}

static bool line_agrees(Matcher *m, Lines versions, Line *actual) {
    const Line *whole = versions.items[0];
    bool is_identical = equals(whole->text, actual->text), words_vary = false;
    FOR_EACH (const Line, version, versions)
        words_vary |= !have_same_form(whole, version);
    if (words_vary)
        drop_varying_words(m->arena, versions, &actual);
    const Line *expected = versions.items[0];
    Agreement worst = words_vary ? EXCUSED : AGREES;
    FOR_EACH (const Line, version, versions)
        worst = have_same_form(version, actual) ? worst : DIFFERS;
    for (size_t i = 0; worst != DIFFERS && i < expected->numbers.count; i++) {
        Agreement agreement = judge_number(m, versions, actual, i);
        worst = agreement > worst ? agreement : worst;
    }
    if (worst == EXCUSED) {
        m->score.set_aside++;
        set_aside(m, whole, "timings or what varies in");
    } else if (*whole->form || worst == DIFFERS) {
        m->score.compared++;
        m->score.identical += is_identical;
    }
    return worst != DIFFERS;
}

// ---- All lines

static void match_lines(Matcher *m, Lines actual, const char *which_run) {
    Lines expected = m->references.items[0];
    Lines versions = {.items = arena_alloc(m->arena, m->references.count * sizeof(Line *)),
                      .count = m->references.count};
    size_t failures = 0;
    const char *hint = NULL;
    for (size_t i = 0; i < expected.count || i < actual.count; i++) {
        const Line *a = i < expected.count ? expected.items[i] : NULL;
        Line *b = i < actual.count ? actual.items[i] : NULL;
        for (size_t run = 0; a && run < versions.count; run++)
            versions.items[run] = m->references.items[run].items[i];
        if (a && b && line_agrees(m, versions, b))
            continue;
        if (failures++ >= MAX_LINE_FINDINGS) {
            m->comparison->scores[m->topic].failed += m->topic == TOPIC_OUTPUT;
            continue;
        }
        if (!hint)
            hint = is_shuffled(m, expected, actual) ? "; --any-order would accept it" : "";
        add_finding(m->comparison, m->topic, "line %zu of %s differs%s%s\nCUDA: %.*s\nport: %.*s",
                    (a ? a : b)->position, m->title, which_run, hint, SHOWN_LENGTH,
                    a ? a->text : "(no more lines)", SHOWN_LENGTH, b ? b->text : "(no more lines)");
        if (expected.count != actual.count || *hint)
            return; // the lines after it are out of step
    }
}

static void match_text(Matcher *m, const Run *port, const char *name) {
    Comparison *c = m->comparison;
    FOR_EACH (const Run, run, c->reference) {
        const Output *output = run_output(run, name);
        if (!output || !contents_is_whole(&output->contents))
            continue;
        PUSH(m->arena, m->references,
             read_lines(m, &output->contents, runs_device(c->reference), run_index == 0));
    }
    Lines actual = read_lines(m, &run_output(port, name)->contents, runs_device(c->port), false);
    drop_irregular_lines(m, &actual);
    collect_columns(m);
    Lines *all = m->references.items;
    bool any_order = c->options->any_order;
    for (size_t i = 1; !any_order && i < m->references.count; i++)
        any_order = is_shuffled(m, all[0], all[i]);
    for (size_t i = 0; any_order && i < m->references.count; i++)
        all[i] = lines_sorted(m->arena, all[i]);
    if (any_order && actual.count)
        add_note(c, m->title, "the lines of %s were compared in any order", m->title);
    match_lines(m, any_order ? lines_sorted(m->arena, actual) : actual,
                port == c->port.items[0] ? "" : " in a later run");
}

Score compare_text(Comparison *c, const Run *port, const char *name, const char *title,
                   Topic topic) {
    Matcher m = {.comparison = c,
                 .arena = c->arena,
                 .title = title,
                 .topic = topic,
                 .is_standard_error = equals(name, STANDARD_ERROR)};
    units_start(&m.units);
    FOR_EACH (const char, text, c->options->ignored_lines) {
        PUSH(c->arena, m.ignored, NEW(c->arena, regex_t));
        regcomp(m.ignored.items[text_index], text, REG_EXTENDED | REG_NOSUB);
    }
    match_text(&m, port, name);
    units_finish(&m.units);
    FOR_EACH (regex_t, pattern, m.ignored)
        regfree(pattern);
    return m.score;
}
