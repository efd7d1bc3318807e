// Compares standard output and named files. In text, words must be the same and numbers close.
// A number is excused if it varies between the CUDA runs or is plainly a timing; the rest of its
// line still counts, so "PASS in 3 ms" never matches "FAIL in 4 ms".
#include "verify/output.h"

#include "support/text.h"
#include "verify/comparison.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define RATE "[kmgt]i?(b|bytes?|bits?)/s(ec)?|[kmgt]?f?l?op(s|/s)"
#define UNIT_AFTER "^ ?[[(]?([num]?s|[num]?secs?|(nano|micro|milli)?seconds?|" RATE ")\\b"
#define WORD_BEFORE "(time|elapsed|\\btook|bandwidth|throughput|speed-?up|" RATE ")[^0-9,;]*$"
#define TIMING_LINE "time|elapsed|\\btook|bandwidth|throughput|speed|perf|/s|\\b[num]s\\b|" RATE
enum { MAX_LINE_FINDINGS = 5, MAX_LINE_NOTES = 50, SHOWN_LENGTH = 200, CONTEXT_LENGTH = 80 };
static const double default_absolute = 1e-6, default_relative = 1e-5;

typedef struct {
    const char *start, *end;
    double value;
} Number;

typedef struct {
    const char *text;
    size_t position;   // counted from 1
    const char *words; // with `#` for each number, and single spaces
    LIST(Number) numbers;
} Line;

typedef LIST(Line *) Lines;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    regex_t unit_after, word_before, timing_line;
    LIST(regex_t *) ignored;
    const char *name; // of what is being compared
    Topic topic;
    LIST(Lines) references;
    Score score;
} Matcher;

bool output_is_text(const Contents *contents) {
    return contents->stride == WINDOW && !memchr(contents->bytes, 0, contents->size);
}

static bool matches(const regex_t *pattern, const char *text) {
    return regexec(pattern, text, 0, NULL, 0) == 0;
}

// ---- Lines

static bool read_number(const char *line, const char *at, Number *number) {
    if ((at > line && is_identifier_char(at[-1])) || isspace((unsigned char)*at))
        return false;
    char *end;
    double value = strtod(at, &end);
    *number = (Number){at, end, value};
    return end > at && (isfinite(value) || !is_identifier_char(*end)); // "info" is a word
}

static Line *read_line(Arena *arena, const char *text, size_t position) {
    Line *line = NEW(arena, Line);
    char *words = arena_alloc(arena, strlen(text) + 1), *out = words;
    for (const char *at = text; *at;) {
        Number number;
        if (read_number(text, at, &number)) {
            out -= out > words && out[-1] == ' '; // a column pads a short number
            *out++ = '#';
            PUSH(arena, line->numbers, number);
            at = number.end;
        } else if (!isspace((unsigned char)*at++)) {
            *out++ = at[-1];
        } else if (out > words && out[-1] != ' ') {
            *out++ = ' ';
        }
    }
    out[out > words && out[-1] == ' ' ? -1 : 0] = '\0';
    line->text = text;
    line->position = position;
    line->words = words;
    return line;
}

static void set_aside(Matcher *m, const Line *line, const char *why) {
    if (m->comparison->notes.count < MAX_LINE_NOTES)
        add_note(m->comparison, line->words, "set aside %s line %zu of %s: %.*s", why,
                 line->position, m->name, SHOWN_LENGTH, line->text);
}

static bool is_ignored(const Matcher *m, const char *text) {
    FOR_EACH (const regex_t, pattern, m->ignored)
        if (matches(pattern, text))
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
        Line *line = read_line(m->arena, text, position);
        if (!is_ignored(m, text)) {
            PUSH(m->arena, lines, line);
        } else if (is_counted) {
            m->score.set_aside++;
            set_aside(m, line, "the ignored");
        }
    }
    return lines;
}

static int compare_lines(const void *left, const void *right) {
    const Line *a = *(Line *const *)left, *b = *(Line *const *)right;
    int order = strcmp(a->words, b->words);
    for (size_t i = 0; !order && i < a->numbers.count && i < b->numbers.count; i++) {
        double x = a->numbers.items[i].value, y = b->numbers.items[i].value;
        order = isnan(x) || isnan(y) ? !isnan(y) - !isnan(x) : (x > y) - (x < y);
    }
    return order;
}

static Lines sorted(Arena *arena, Lines lines) {
    if (lines.count) {
        lines.items = arena_copy(arena, (void *)lines.items, lines.count * sizeof(Line *));
        qsort((void *)lines.items, lines.count, sizeof(Line *), compare_lines);
    }
    return lines;
}

// Whether two texts have the same lines in another order, as printf in a kernel gives.
static bool is_shuffled(const Matcher *m, Lines a, Lines b) {
    if (a.count != b.count)
        return false;
    bool moved = false;
    Lines x = sorted(m->arena, a), y = sorted(m->arena, b);
    for (size_t i = 0; i < a.count; i++) {
        if (!equals(x.items[i]->text, y.items[i]->text) &&
            !matches(&m->timing_line, x.items[i]->text))
            return false;
        moved |= !equals(a.items[i]->text, b.items[i]->text) &&
                 !matches(&m->timing_line, a.items[i]->text);
    }
    return moved;
}

static size_t count_like(Lines lines, const char *words) {
    size_t count = 0;
    FOR_EACH (const Line, line, lines)
        count += equals(line->words, words);
    return count;
}

// Finds the forms of line that the CUDA runs do not print equally often.
static Map irregular_forms(Matcher *m) {
    Map seen = {0}, irregular = {0};
    const Lines *all = m->references.items;
    for (size_t i = 1; i < m->references.count; i++) {
        for (size_t j = 0; all[i].count != all[0].count && j < all[0].count + all[i].count; j++) {
            const Line *line = j < all[0].count ? all[0].items[j] : all[i].items[j - all[0].count];
            const char *key = arena_printf(m->arena, "%zu %s", i, line->words);
            if (!map_get(&seen, key) &&
                count_like(all[0], line->words) != count_like(all[i], line->words)) {
                map_put(m->arena, &irregular, line->words, line);
                set_aside(m, line, "the irregular");
            }
            map_put(m->arena, &seen, key, line);
        }
    }
    return irregular;
}

static Lines without(Arena *arena, Lines lines, const Map *forms) {
    Lines kept = {0};
    FOR_EACH (Line, line, lines)
        if (!map_get(forms, line->words))
            PUSH(arena, kept, line);
    return kept;
}

// ---- Numbers

static bool same_spelling(const Number *a, const Number *b) {
    return a->end - a->start == b->end - b->start &&
           memcmp(a->start, b->start, a->end - a->start) == 0;
}

static bool is_integer(const Number *number) {
    const char *digits = number->start + (*number->start == '-' || *number->start == '+');
    return starts_with(digits, "0x") || digits + strspn(digits, "0123456789") >= number->end;
}

// Close values can be rounded to neighbours when printed. With few digits, that is too much to
// allow.
static double rounding_step(const Number *number) {
    int digits = 0;
    for (const char *c = number->start; c < number->end && tolower(*c) != 'e'; c++)
        digits += isdigit((unsigned char)*c) && (digits || *c != '0');
    return digits >= 4 ? 1.01 * pow(10, floor(log10(fabs(number->value))) + 1 - digits) : 0;
}

static bool numbers_agree(const Tolerance *given, const Number *expected, const Number *actual) {
    double a = expected->value, b = actual->value, error = fabs(a - b);
    if (same_spelling(expected, actual) || (isnan(a) && isnan(b)) || (a == 0 && b == 0))
        return true;
    if (!isfinite(a) || !isfinite(b) || (is_integer(expected) && is_integer(actual)))
        return false;
    return error <= (given->absolute < 0 ? default_absolute : given->absolute) ||
           error <= (given->relative < 0 ? default_relative : given->relative) * fabs(a) ||
           (given->relative < 0 && error <= fmin(rounding_step(expected), rounding_step(actual)));
}

static bool is_timing(const Matcher *m, const Line *line, const Number *number) {
    size_t before = number->start - line->text;
    size_t length = before < CONTEXT_LENGTH ? before : CONTEXT_LENGTH;
    return matches(&m->unit_after, number->end) ||
           matches(&m->word_before, arena_strndup(m->arena, number->start - length, length)) ||
           (m->references.count == 1 && matches(&m->timing_line, line->text));
}

// As %p prints one.
static bool is_address(const Number *number) {
    return starts_with(number->start, "0x") && number->value >= 0x1p40 && number->value < 0x1p48;
}

// Whether the CUDA runs disagree on a number of a line, or on its words if `number` is NULL.
static bool varies(const Matcher *m, size_t index, const Number *number) {
    const Line *line = m->references.items[0].items[index];
    for (size_t i = 1; i < m->references.count; i++) {
        const Line *other = m->references.items[i].items[index];
        if (!equals(line->words, other->words) || line->numbers.count != other->numbers.count)
            return true;
        const Number *twin = number ? &other->numbers.items[number - line->numbers.items] : NULL;
        if (twin && !numbers_agree(&m->comparison->options->tolerance, number, twin))
            return true;
    }
    return false;
}

static bool line_agrees(Matcher *m, size_t index, const Line *actual) {
    const Line *expected = m->references.items[0].items[index];
    if (varies(m, index, NULL)) {
        m->score.set_aside++;
        set_aside(m, expected, "the varying");
        return true;
    }
    bool agrees =
        equals(expected->words, actual->words) && expected->numbers.count == actual->numbers.count;
    bool is_excused = false;
    for (size_t i = 0; agrees && i < expected->numbers.count; i++) {
        const Number *number = &expected->numbers.items[i];
        bool is_close =
            numbers_agree(&m->comparison->options->tolerance, number, &actual->numbers.items[i]);
        bool are_addresses = is_address(number) && is_address(&actual->numbers.items[i]);
        if (varies(m, index, number) ||
            (!is_close && (are_addresses || is_timing(m, expected, number))))
            is_excused = true;
        else
            agrees = is_close;
    }
    if (agrees && is_excused) {
        m->score.set_aside++;
        set_aside(m, expected, "timings or varying numbers in");
    } else if (*expected->words || !agrees) {
        m->score.compared++;
        m->score.identical += equals(expected->text, actual->text);
    }
    return agrees;
}

// ---- Texts and files

static void match_lines(Matcher *m, Lines actual, const char *which_run) {
    Lines expected = m->references.items[0];
    size_t failures = 0;
    const char *hint = NULL;
    for (size_t i = 0; i < expected.count || i < actual.count; i++) {
        const Line *a = i < expected.count ? expected.items[i] : NULL;
        const Line *b = i < actual.count ? actual.items[i] : NULL;
        if (a && b && line_agrees(m, i, b))
            continue;
        if (failures++ >= MAX_LINE_FINDINGS) {
            m->comparison->scores[m->topic].failed += m->topic == TOPIC_OUTPUT;
            continue;
        }
        if (!hint)
            hint = is_shuffled(m, expected, actual) ? "; --any-order would accept it" : "";
        add_finding(m->comparison, m->topic, "line %zu of %s differs%s%s\nCUDA: %.*s\nport: %.*s",
                    (a ? a : b)->position, m->name, which_run, hint, SHOWN_LENGTH,
                    a ? a->text : "(no more lines)", SHOWN_LENGTH, b ? b->text : "(no more lines)");
        if (expected.count != actual.count || *hint)
            return; // the lines after it are out of step
    }
}

static void compare_text(Matcher *m, const char *name, const Run *port) {
    Comparison *c = m->comparison;
    m->references.count = 0;
    FOR_EACH (const Run, run, c->reference) {
        const Output *output = run_output(run, name);
        if (output && output->contents.stride == WINDOW)
            PUSH(m->arena, m->references,
                 read_lines(m, &output->contents, runs_device(c->reference), run_index == 0));
    }
    Lines actual = read_lines(m, &run_output(port, name)->contents, runs_device(c->port), false);
    Lines *all = m->references.items;
    Map irregular = irregular_forms(m);
    bool any_order = c->options->any_order;
    for (size_t i = 0; i < m->references.count; i++) {
        all[i] = without(m->arena, all[i], &irregular);
        any_order |= i > 0 && is_shuffled(m, all[0], all[i]);
    }
    actual = without(m->arena, actual, &irregular);
    for (size_t i = 0; any_order && i < m->references.count; i++)
        all[i] = sorted(m->arena, all[i]);
    if (any_order)
        add_note(c, m->name, "the lines of %s were compared in any order", m->name);
    match_lines(m, any_order ? sorted(m->arena, actual) : actual,
                port == c->port.items[0] ? "" : " in a later run");
}

static void compare_binary(Matcher *m, const Output *expected, const Output *actual,
                           const char *layout) {
    Comparison *c = m->comparison;
    ElementRules rules = {.layout = layout ? layout : "?", .tolerance = c->options->tolerance};
    FOR_EACH (const Run, run, c->reference) {
        const Output *again = run_output(run, expected->name);
        if (again &&
            (again->contents.size != expected->contents.size ||
             contents_compare(m->arena, &expected->contents, &again->contents, &rules).differs)) {
            add_note(c, m->name, "set aside %s: it differs between two runs with CUDA", m->name);
            m->score.set_aside++;
            return;
        }
    }
    m->score.compared++;
    if (expected->contents.size != actual->contents.size) {
        add_finding(c, TOPIC_FILES, "%s has %zu bytes, but %zu with CUDA", m->name,
                    actual->contents.size, expected->contents.size);
        return;
    }
    Difference d = contents_compare(m->arena, &expected->contents, &actual->contents, &rules);
    m->score.sampled += d.is_sampled;
    if (d.differs)
        add_finding(c, TOPIC_FILES, "%s: %s", m->name, describe_difference(m->arena, &d))
            ->difference = d;
}

static const char *layout_of_file(const Matcher *m, const char *name) {
    FOR_EACH (const char, option, m->comparison->options->outputs)
        if (equals(output_file(m->arena, option), name))
            return output_layout(option);
    return NULL;
}

// The scores are those of the port's first run. Later ones can only add findings.
static void compare_output(Matcher *m, const Output *expected, const Run *port) {
    const Output *actual = run_output(port, expected->name);
    bool is_file = *expected->name;
    const char *layout = layout_of_file(m, expected->name);
    m->name = is_file ? expected->name : "standard output";
    m->topic = is_file ? TOPIC_FILES : TOPIC_OUTPUT;
    m->score = (Score){0};
    if (!actual)
        add_finding(m->comparison, m->topic, "the port did not write %s", m->name);
    else if (is_file ? !layout && output_is_text(&expected->contents)
                     : expected->contents.stride == WINDOW)
        compare_text(m, expected->name, port);
    else
        compare_binary(m, expected, actual, layout);
    if (!actual || port != m->comparison->port.items[0])
        return;
    if (is_file)
        m->score = (Score){.compared = m->score.compared > 0,
                           .identical = m->score.compared &&
                                        expected->contents.hash == actual->contents.hash,
                           .sampled = m->score.sampled,
                           .set_aside = !m->score.compared};
    Score *total = &m->comparison->scores[m->topic];
    total->compared += m->score.compared;
    total->identical += m->score.identical;
    total->sampled += m->score.sampled;
    total->set_aside += m->score.set_aside;
}

void compare_outputs(Comparison *c) {
    Matcher m = {.comparison = c, .arena = c->arena};
    int flags = REG_EXTENDED | REG_NOSUB;
    regcomp(&m.unit_after, UNIT_AFTER, flags | REG_ICASE);
    regcomp(&m.word_before, WORD_BEFORE, flags | REG_ICASE);
    regcomp(&m.timing_line, TIMING_LINE, flags | REG_ICASE);
    FOR_EACH (const char, text, c->options->ignored_lines) {
        PUSH(c->arena, m.ignored, NEW(c->arena, regex_t));
        regcomp(m.ignored.items[text_index], text, flags);
    }
    FOR_EACH (const Run, port, c->port) {
        if (run_crashed(port) || c->scores[TOPIC_OUTPUT].failed || c->scores[TOPIC_FILES].failed)
            break;
        FOR_EACH (const Output, expected, c->reference.items[0]->outputs)
            compare_output(&m, expected, port);
    }
    regfree(&m.unit_after);
    regfree(&m.word_before);
    regfree(&m.timing_line);
    FOR_EACH (regex_t, pattern, m.ignored)
        regfree(pattern);
}
