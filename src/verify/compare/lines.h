// Lines of a program's output, as words and numbers.
#ifndef CUDA2CL_VERIFY_COMPARE_LINES_H
#define CUDA2CL_VERIFY_COMPARE_LINES_H

#include "verify/data/tolerance.h"

#include <regex.h>

// Only the text around a number tells its unit.
typedef enum { UNIT_NONE, UNIT_DURATION, UNIT_RATE } Unit;

typedef struct {
    const char *start, *end;
    double value;
} Number;

typedef struct {
    const char *text;
    size_t position;  // counted from 1
    const char *form; // with `#` for each number, and single spaces
    LIST(Number) numbers;
} Line;

typedef LIST(Line *) Lines;

// ---- lines.c

Line *line_read(Arena *arena, const char *text, size_t position);
bool have_same_form(const Line *a, const Line *b);
Lines lines_sorted(Arena *arena, Lines lines);
// Takes out of each of these lines, and of `other`, the words on which `lines` disagree.
void drop_varying_words(Arena *arena, Lines lines, Line **other);

bool number_is_integer(const Number *number);
// Those from the first that is not 0 to the last that is not.
int number_significant_digits(const Number *number);
// The error as a multiple of the tolerance. `scale` is the median magnitude of the number's column.
double number_excess(Tolerance given, double scale, const Number *expected, const Number *actual);

// ---- units.c

typedef struct {
    regex_t after[UNIT_RATE + 1], before[UNIT_RATE + 1], name_after, unitless, clock_word;
} UnitPatterns;

void units_start(UnitPatterns *patterns);
void units_finish(UnitPatterns *patterns);
Unit number_unit(const UnitPatterns *patterns, const Line *line, const Number *number);
// Whether a line has a word such as "elapsed", which no computed duration has.
bool speaks_of_a_clock(const UnitPatterns *patterns, const Line *line);

#endif
