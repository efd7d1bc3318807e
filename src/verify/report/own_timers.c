// Reads the durations and rates that a program prints about itself, and compares the two sides'.
#include "verify/compare/lines.h"
#include "verify/report/timings.h"

#include "support/strings.h"

#include <math.h>
#include <stdlib.h>

// Its value is a duration, or the inverse of a rate.
typedef struct {
    const Line *line;
    double value;
} Reading;
typedef LIST(Reading) Readings;

static Readings readings_of(Arena *arena, const UnitPatterns *patterns, const Run *run) {
    Readings readings = {0};
    const Output *output = run_output(run, "");
    if (!output || !contents_is_whole(&output->contents) || !output->contents.bytes)
        return readings;
    const char *text =
        arena_printf(arena, "%.*s", (int)output->contents.size, output->contents.bytes);
    StringList lines = split_lines(arena, text);
    FOR_EACH (const char, words, lines) {
        const Line *line = line_read(arena, words, words_index + 1);
        for (size_t i = 0; i < line->numbers.count; i++) {
            const Number *number = &line->numbers.items[i];
            Unit unit = number_unit(patterns, line, number);
            if (unit != UNIT_NONE)
                PUSH(arena, readings,
                     ((Reading){line, unit == UNIT_RATE ? 1 / number->value : number->value}));
        }
    }
    return readings;
}

// The median of each reading. There are none if the runs do not print the same lines.
static Readings typical_readings(Arena *arena, const UnitPatterns *patterns, RunList runs,
                                 RunKind kind) {
    LIST(Readings) all = {0};
    for (const Run *run; (run = runs_find(runs, kind, all.count));) {
        PUSH(arena, all, readings_of(arena, patterns, run));
        if (all.items[all.count - 1].count != all.items[0].count)
            return (Readings){0};
    }
    for (size_t i = 0; all.count && i < all.items[0].count; i++) {
        Samples samples = {0};
        for (size_t run = 0; run < all.count; run++)
            PUSH(arena, samples, all.items[run].items[i].value);
        all.items[0].items[i].value = spread_of(samples).median;
    }
    return all.count ? all.items[0] : (Readings){0};
}

double own_speed_up(const Comparison *c, RunKind port_kind) {
    UnitPatterns patterns;
    units_start(&patterns);
    Readings cuda = typical_readings(c->arena, &patterns, c->reference, RUN_PLAIN);
    Readings port = typical_readings(c->arena, &patterns, c->port, port_kind);
    units_finish(&patterns);
    double log_sum = 0;
    int count = 0;
    for (size_t i = 0; cuda.count == port.count && i < cuda.count; i++) {
        double ratio = cuda.items[i].value / port.items[i].value;
        if (isnormal(ratio) && ratio > 0 &&
            have_same_form(cuda.items[i].line, port.items[i].line)) {
            log_sum += log(ratio);
            count++;
        }
    }
    return count ? exp(log_sum / count) : 0;
}
