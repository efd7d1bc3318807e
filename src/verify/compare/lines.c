// A line is split into its numbers and its form, which is all the rest. Forms are compared as text
// and numbers by value, so that padding and spelling do not matter.
#include "verify/compare/lines.h"

#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double default_relative = 1e-5;

static bool read_number(const char *line, const char *at, Number *number) {
    if ((at > line && is_identifier_char(at[-1])) || isspace((unsigned char)*at))
        return false;
    char *end;
    double value = strtod(at, &end);
    *number = (Number){at, end, value};
    return end > at && (isfinite(value) || !is_identifier_char(*end)); // "info" is a word
}

Line *line_read(Arena *arena, const char *text, size_t position) {
    Line *line = NEW(arena, Line);
    char *form = arena_alloc(arena, strlen(text) + 1), *out = form;
    for (const char *at = text; *at;) {
        Number number;
        if (read_number(text, at, &number)) {
            out -= out > form && out[-1] == ' '; // a column pads a short number
            *out++ = '#';
            PUSH(arena, line->numbers, number);
            at = number.end;
        } else if (!isspace((unsigned char)*at++)) {
            *out++ = at[-1];
        } else if (out > form && out[-1] != ' ') {
            *out++ = ' ';
        }
    }
    out[out > form && out[-1] == ' ' ? -1 : 0] = '\0';
    line->text = text;
    line->position = position;
    line->form = form;
    return line;
}

bool have_same_form(const Line *a, const Line *b) {
    return equals(a->form, b->form) && a->numbers.count == b->numbers.count;
}

static int compare_lines(const void *left, const void *right) {
    const Line *a = *(Line *const *)left, *b = *(Line *const *)right;
    int order = strcmp(a->form, b->form);
    for (size_t i = 0; !order && i < a->numbers.count && i < b->numbers.count; i++) {
        double x = a->numbers.items[i].value, y = b->numbers.items[i].value;
        order = isnan(x) || isnan(y) ? !isnan(y) - !isnan(x) : (x > y) - (x < y);
    }
    return order;
}

Lines lines_sorted(Arena *arena, Lines lines) {
    if (lines.count) {
        lines.items = arena_copy(arena, (void *)lines.items, lines.count * sizeof(Line *));
        qsort((void *)lines.items, lines.count, sizeof(Line *), compare_lines);
    }
    return lines;
}

// ---- Words that vary

static Lines split_words(Arena *arena, const Line *line) {
    Lines words = {0};
    for (char *rest = arena_strdup(arena, line->text); rest;) {
        const char *word = strsep(&rest, " \t\r");
        if (*word)
            PUSH(arena, words, line_read(arena, word, 0));
    }
    return words;
}

static bool is_steady_word(const Lines *words, size_t count, size_t index, bool from_end) {
    for (size_t i = 0; i < count; i++)
        if (index >= words[i].count ||
            !have_same_form(words[0].items[from_end ? words[0].count - 1 - index : index],
                            words[i].items[from_end ? words[i].count - 1 - index : index]))
            return false;
    return true;
}

// Lines of as many words correspond word for word. Others do so only at their two ends.
void drop_varying_words(Arena *arena, Lines lines, Line **other) {
    size_t count = lines.count, front = 0, back = 0;
    Lines *words = arena_alloc(arena, (count + 1) * sizeof *words);
    bool are_as_long = true;
    for (size_t i = 0; i <= count; i++) {
        words[i] = split_words(arena, i < count ? lines.items[i] : *other);
        are_as_long &= i == count || words[i].count == words[0].count;
    }
    while (is_steady_word(words, count, front, false))
        front++;
    while (is_steady_word(words, count, back, true))
        back++;
    for (size_t i = 0; i <= count; i++) {
        Text text = {.arena = arena};
        size_t length = words[i].count;
        for (size_t j = 0; j < length; j++)
            if (are_as_long ? length != words[0].count || is_steady_word(words, count, j, false)
                            : j < front)
                text_printf(&text, "%s ", words[i].items[j]->text);
        for (size_t j = back < length ? length - back : 0; !are_as_long && j < length; j++)
            text_printf(&text, "%s ", words[i].items[j]->text);
        Line **line = i < count ? &lines.items[i] : other;
        *line = line_read(arena, text_string(&text), (*line)->position);
    }
}

// ---- Numbers

static bool same_spelling(const Number *a, const Number *b) {
    return a->end - a->start == b->end - b->start &&
           memcmp(a->start, b->start, a->end - a->start) == 0;
}

bool number_is_integer(const Number *number) {
    const char *digits = number->start + (*number->start == '-' || *number->start == '+');
    return starts_with(digits, "0x") || digits + strspn(digits, "0123456789") >= number->end;
}

static int count_digits(const Number *number, bool with_last_zeros) {
    int digits = 0, without_zeros = 0;
    for (const char *c = number->start; c < number->end && tolower(*c) != 'e'; c++) {
        digits += isdigit((unsigned char)*c) && (digits || *c != '0');
        without_zeros = *c > '0' && *c <= '9' ? digits : without_zeros;
    }
    return with_last_zeros ? digits : without_zeros;
}

int number_significant_digits(const Number *number) { return count_digits(number, false); }

// What one in the last printed digit is worth.
static double last_place(const Number *number) {
    const char *c = memchr(number->start, '.', number->end - number->start);
    double place = 1;
    for (c = c ? c + 1 : number->start + 1 + strspn(number->start + 1, "0123456789");
         c < number->end && isdigit((unsigned char)*c); c++)
        place /= 10;
    return c < number->end ? place * pow(10, (double)strtol(c + 1, NULL, 10)) : place;
}

// Close values can be rounded to neighbours when printed. That is too much to allow for a number
// of few digits, unless the others in its column have many.
static double rounding_step(const Number *number, double scale) {
    double place = last_place(number);
    return count_digits(number, true) >= 4 || place <= default_relative * scale ? 1.01 * place : 0;
}

double number_excess(Tolerance given, double scale, const Number *expected, const Number *actual) {
    double a = expected->value, b = actual->value;
    if (same_spelling(expected, actual) || (isnan(a) && isnan(b)) || (a == 0 && b == 0))
        return 0;
    if (!isfinite(a) || !isfinite(b) || (number_is_integer(expected) && number_is_integer(actual)))
        return INFINITY;
    Allowance allowance = allowance_at_scale(given, default_relative, scale);
    double allowed = fmax(absolute_allowance(&allowance, a), allowance.relative * fabs(a));
    if (given.relative < 0)
        allowed = fmax(allowed, fmin(rounding_step(expected, scale), rounding_step(actual, scale)));
    return a == b ? 0 : fabs(a - b) / allowed;
}
