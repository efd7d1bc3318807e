#include "verify/report/timings.h"

#include "support/text.h"

#include <math.h>
#include <stdlib.h>

static const char *const transfer_titles[] = {[C2CL_TIME_UPLOAD] = "host to device",
                                              [C2CL_TIME_DOWNLOAD] = "device to host",
                                              [C2CL_TIME_DEVICE_COPY] = "device to device"};

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Spread spread_of(Samples samples) {
    size_t n = samples.count;
    if (!n)
        return (Spread){0};
    qsort(samples.items, n, sizeof(double), compare_doubles);
    return (Spread){(samples.items[(n - 1) / 2] + samples.items[n / 2]) / 2, samples.items[0],
                    samples.items[n - 1], n};
}

static TimeTotal total_of(const Run *run, C2clTimeKind kind, const char *kernel) {
    TimeTotal sum = {0};
    FOR_EACH (const TimeTotal, total, run->times) {
        if (total->kind == kind &&
            (kind != C2CL_TIME_KERNEL || (kernel && equals(total->kernel, kernel)))) {
            sum.count += total->count;
            sum.bytes += total->bytes;
            sum.seconds += total->seconds;
        }
    }
    return sum;
}

// A program may repeat a kernel until a clock runs out, so times are put on the same amount of
// work.
static double seconds_in(const Run *run, const TimeRow *row, bool is_port, double overhead) {
    const KernelPair *kernel = row->kernel;
    TimeTotal total = total_of(run, row->kind,
                               !kernel   ? NULL
                               : is_port ? kernel->port_name
                                         : kernel->reference_name);
    if (kernel && total.seconds > total.count * overhead)
        total.seconds -= total.count * overhead;
    bool scales = kernel && total.count > 0 && row->count > 0;
    return scales ? total.seconds * row->count / total.count : total.seconds;
}

static Spread spread_over(Arena *arena, RunList runs, RunKind kind, TimeRow *const *rows,
                          size_t count, bool is_port, double overhead) {
    Samples samples = {0};
    FOR_EACH (const Run, run, runs) {
        double seconds = 0;
        for (size_t i = 0; i < count; i++)
            seconds += seconds_in(run, rows[i], is_port, overhead);
        if (run->kind == kind && !run_crashed(run))
            PUSH(arena, samples, seconds);
    }
    return spread_of(samples);
}

static void time_rows(const Comparison *c, const Timings *t, TimeRow *result, TimeRow *const *rows,
                      size_t count) {
    result->cuda = spread_over(c->arena, c->reference, RUN_TIMED, rows, count, false, 0);
    result->port = spread_over(c->arena, c->port, RUN_TIMED, rows, count, true, t->clock_overhead);
    result->generic =
        spread_over(c->arena, c->port, RUN_GENERIC, rows, count, true, t->clock_overhead);
}

static void add_row(const Comparison *c, Timings *t, C2clTimeKind kind, const KernelPair *kernel) {
    const Run *cuda = runs_find(c->reference, RUN_TIMED, 0),
              *port = runs_find(c->port, RUN_TIMED, 0);
    TimeTotal total = {0};
    if (cuda)
        total = total_of(cuda, kind, kernel ? kernel->reference_name : NULL);
    if (port && total.count == 0)
        total = total_of(port, kind, kernel ? kernel->port_name : NULL);
    if (total.count == 0)
        return;
    TimeRow *row = NEW(c->arena, TimeRow);
    *row = (TimeRow){.title = kernel ? kernel->title : transfer_titles[kind],
                     .kernel = kernel,
                     .kind = kind,
                     .count = total.count,
                     .bytes = total.bytes};
    time_rows(c, t, row, &row, 1);
    PUSH(c->arena, t->rows, row);
    TimeRow *sum = kernel ? &t->kernels : &t->transfers;
    sum->count += row->count;
    sum->bytes += row->bytes;
}

static int longest_first(const void *a, const void *b) {
    return compare_doubles(&(*(TimeRow *const *)b)->port.median,
                           &(*(TimeRow *const *)a)->port.median);
}

static Spread program_times(Arena *arena, RunList runs, RunKind kind) {
    Samples samples = {0};
    FOR_EACH (const Run, run, runs)
        if (run->kind == kind && !run->is_traced && !run_crashed(run))
            PUSH(arena, samples, run->seconds);
    return spread_of(samples);
}

// The shortest that any run has seen, or 0.
static double empty_kernel_seconds(RunList runs) {
    double least = 0;
    FOR_EACH (const Run, run, runs)
        FOR_EACH (const TimeTotal, total, run->times)
            if (total->kind == C2CL_TIME_EMPTY_KERNEL && (least == 0 || total->seconds < least))
                least = total->seconds / fmax(total->count, 1);
    return least;
}

// CUPTI times the kernel alone, but OpenCL's time stamps are commands around it.
static double clock_overhead(const Comparison *c) {
    double cuda = empty_kernel_seconds(c->reference);
    return cuda > 0 ? fmax(empty_kernel_seconds(c->port) - cuda, 0) : 0;
}

Timings summarise_times(const Comparison *c) {
    Timings t = {.cuda_device = runs_device(c->reference),
                 .port_device = runs_device(c->port),
                 .kernels.title = "all kernels",
                 .transfers.title = "all transfers",
                 .cuda_program = program_times(c->arena, c->reference, RUN_PLAIN),
                 .port_program = program_times(c->arena, c->port, RUN_PLAIN),
                 .cold_program = program_times(c->arena, c->port, RUN_COLD)};
    t.own_later = own_speed_up(c, RUN_PLAIN);
    t.own_first = own_speed_up(c, RUN_COLD);
    t.same_device = t.cuda_device && t.port_device && equals(t.cuda_device, t.port_device);
    t.clock_overhead = t.same_device ? clock_overhead(c) : 0;
    FOR_EACH (const KernelPair, kernel, c->kernels)
        add_row(c, &t, C2CL_TIME_KERNEL, kernel);
    size_t kernels = t.rows.count;
    if (kernels)
        qsort((void *)t.rows.items, kernels, sizeof(TimeRow *), longest_first);
    for (C2clTimeKind kind = C2CL_TIME_UPLOAD; kind < C2CL_TIME_BUILD; kind++)
        add_row(c, &t, kind, NULL);
    if (!t.rows.count)
        return t;
    time_rows(c, &t, &t.kernels, t.rows.items, kernels);
    time_rows(c, &t, &t.transfers, t.rows.items + kernels, t.rows.count - kernels);
    TimeRow *build = &(TimeRow){.kind = C2CL_TIME_BUILD};
    t.first_build = spread_over(c->arena, c->port, RUN_COLD, &build, 1, true, 0);
    t.later_build = spread_over(c->arena, c->port, RUN_TIMED, &build, 1, true, 0);
    return t;
}

double speed_up(Spread cuda, Spread port) {
    return port.median > 0 ? cuda.median / port.median : 0;
}

const char *show_seconds(Arena *arena, double seconds) {
    static const char *const units[] = {"s", "ms", "us"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    return arena_printf(arena, "%.*f %s", seconds < 9.995 ? 2 : seconds < 99.95, seconds,
                        units[unit]);
}

const char *show_spread(Arena *arena, Spread spread) {
    if (spread.median <= 0)
        return "-";
    const char *median = show_seconds(arena, spread.median);
    double reach = fmax(spread.high - spread.median, spread.median - spread.low) / spread.median;
    return spread.runs > 1 ? arena_printf(arena, "%s ±%.0f%%", median, 100 * reach) : median;
}

const char *bound_by(Arena *arena, const Timings *t, const char **explanation) {
    double kernels = t->kernels.port.median, transfers = t->transfers.port.median;
    double launches = t->kernels.count * t->peak.command_seconds;
    if (kernels + transfers <= 0)
        return NULL;
    *explanation = arena_printf(arena, "kernels take %s, transfers %s",
                                show_seconds(arena, kernels), show_seconds(arena, transfers));
    if (launches > 0)
        *explanation = arena_printf(arena, "%s, launches about %s (%.0f at %s)", *explanation,
                                    show_seconds(arena, launches), t->kernels.count,
                                    show_seconds(arena, t->peak.command_seconds));
    return kernels >= fmax(transfers, launches) ? "kernels"
           : transfers >= launches              ? "transfers"
                                                : "launches";
}
