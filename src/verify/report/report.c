// What all the reports say, and its form in a terminal.
#include "verify/report/report.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { PRINTED_FINDINGS = 8, PRINTED_NOTES = 20, MAX_COLUMNS = 8 };

const char *report_verdict(const Report *report) {
    const Comparison *c = report->comparison;
    if (!c->findings.count)
        return c->reference.count ? "MATCH" : "CLEAN";
    if (c->findings.items[0]->is_doubt)
        return "UNSURE";
    Topic topic = c->findings.items[0]->topic;
    return topic == TOPIC_SPEED ? "SLOW" : topic == TOPIC_SANITIZER ? "FAULTY" : "MISMATCH";
}

static const char *show_count(Arena *arena, size_t count) {
    return count ? arena_printf(arena, "%zu", count) : "-";
}

Table report_scores(const Report *report) {
    Arena *arena = report->comparison->arena;
    Table table = {0};
    StringList row = {0};
    STRINGS_ADD(arena, &row, "Check", "Compared", "Identical", "Sampled", "Set aside", "Failed");
    PUSH(arena, table, row);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const Score *s = &report->comparison->scores[topic];
        row = (StringList){0};
        STRINGS_ADD(arena, &row, topic_names[topic], show_count(arena, s->compared),
                    show_count(arena, s->identical), show_count(arena, s->sampled),
                    show_count(arena, s->set_aside), show_count(arena, s->failed));
        if (s->compared || s->set_aside || s->failed)
            PUSH(arena, table, row);
    }
    return table;
}

static const char *show_rate(Arena *arena, double bytes, double seconds) {
    return bytes > 0 && seconds > 0
               ? arena_printf(arena, "%.*f", bytes / seconds < 1e10 ? 2 : 0, bytes / seconds * 1e-9)
               : "-";
}

static StringList time_cells(Arena *arena, const Timings *t, const TimeRow *row) {
    StringList cells = {0};
    double ratio = speed_up(row->cuda, row->port);
    bool is_transfer = row->kind != C2CL_TIME_KERNEL;
    STRINGS_ADD(arena, &cells, row->title, arena_printf(arena, "%.0f", row->count),
                show_spread(arena, row->cuda), show_spread(arena, row->port),
                ratio > 0 ? arena_printf(arena, "%.3gx%s", ratio, t->same_device ? "" : "*") : "-",
                is_transfer ? arena_printf(arena, "%s / %s / %s",
                                           show_rate(arena, row->bytes, row->cuda.median),
                                           show_rate(arena, row->bytes, row->port.median),
                                           show_rate(arena, t->peak.bytes_per_second[row->kind], 1))
                            : "");
    return cells;
}

Table report_times(const Report *report) {
    Arena *arena = report->comparison->arena;
    const Timings *t = &report->timings;
    Table table = {0};
    StringList heading = {0};
    STRINGS_ADD(arena, &heading, "Device time", "Count", "CUDA", "Port", "Speed-up",
                "GB/s: CUDA / port / peak");
    if (!t->kernels.port.runs)
        return table;
    PUSH(arena, table, heading);
    FOR_EACH (const TimeRow, row, t->rows) {
        PUSH(arena, table, time_cells(arena, t, row));
        bool is_last = row_index + 1 == t->rows.count || !t->rows.items[row_index + 1]->kernel;
        if (row->kernel && is_last && row_index > 0)
            PUSH(arena, table, time_cells(arena, t, &t->kernels));
    }
    return table;
}

StringList report_time_remarks(const Report *report) {
    Arena *arena = report->comparison->arena;
    const Timings *t = &report->timings;
    StringList remarks = {0};
    const char *explanation, *bound = bound_by(arena, t, &explanation);
    if (!bound)
        return remarks;
    STRINGS_ADD(arena, &remarks, t->same_device ? NULL : "* The times come from different devices.",
                t->clock_overhead > 0
                    ? arena_printf(arena, "OpenCL's clock adds %s to a kernel, which is taken off.",
                                   show_seconds(arena, t->clock_overhead))
                    : NULL,
                arena_printf(arena, "Building kernels: %s with an empty cache, then %s.",
                             show_spread(arena, t->first_build),
                             show_spread(arena, t->later_build)),
                arena_printf(arena, "The port is bound by %s: %s.", bound, explanation));
    return remarks;
}

const char *finding_place(Arena *arena, const Finding *finding) {
    return finding->file ? arena_printf(arena, "%s:%d: ", finding->file, finding->line) : "";
}

// ---- The terminal

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

void print_table(Table table) {
    int widths[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < table.count; i++)
        FOR_EACH (const char, cell, table.items[i])
            if (width_of(cell) > widths[cell_index])
                widths[cell_index] = width_of(cell);
    for (size_t i = 0; i < table.count; i++) {
        int owed = 0;
        FOR_EACH (const char, cell, table.items[i]) {
            int padding = widths[cell_index] - width_of(cell);
            if (*cell)
                printf("%*s%s", cell_index ? owed + 2 + padding : 0, "", cell);
            owed = !cell_index ? padding : *cell ? 0 : owed + 2 + padding;
        }
        putchar('\n');
    }
}

static void print_indented(const char *text) {
    for (; *text; text++) {
        putchar((unsigned char)*text < ' ' && *text != '\n' && *text != '\t' ? '?' : *text);
        fputs(*text == '\n' ? "    " : "", stdout);
    }
    putchar('\n');
}

static void print_rest(size_t count, size_t printed) {
    if (count > printed)
        printf("(%zu more are in the JSON and HTML reports)\n", count - printed);
}

void report_print(const Report *report) {
    const Comparison *c = report->comparison;
    const Timings *t = &report->timings;
    if (c->reference.count)
        printf("CUDA device: %s\nPort device: %s\n\n", t->cuda_device ? t->cuda_device : "none",
               t->port_device ? t->port_device : "none");
    print_table(report_scores(report));
    Table times = report_times(report);
    fputs(times.count ? "\n" : "", stdout);
    print_table(times);
    StringList remarks = report_time_remarks(report);
    FOR_EACH (const char, remark, remarks)
        puts(remark);
    fputs(c->notes.count || c->findings.count ? "\n" : "", stdout);
    for (size_t i = 0; i < c->notes.count && i < PRINTED_NOTES; i++)
        print_indented(arena_printf(c->arena, "note: %s", c->notes.items[i]));
    print_rest(c->notes.count, PRINTED_NOTES);
    for (size_t i = 0; i < c->findings.count && i < PRINTED_FINDINGS; i++) {
        const Finding *finding = c->findings.items[i];
        const char *label = finding->is_doubt               ? "unsure"
                            : finding->topic >= TOPIC_SPEED ? "error"
                            : i                             ? "also"
                                                            : "first cause";
        print_indented(arena_printf(c->arena, "%s%s: %s", finding_place(c->arena, finding), label,
                                    finding->message));
    }
    print_rest(c->findings.count, PRINTED_FINDINGS);
    printf("\n%s: %s\n", report->name, report_verdict(report));
}

// ---- Text for files

const char *as_markup(Arena *arena, const char *text) {
    Text result = {.arena = arena};
    json_t *utf8 = json_display_string(text);
    for (const char *c = json_string_value(utf8); *c; c++) {
        if (strchr("<>&\"'", *c))
            text_printf(&result, "&#%d;", *c);
        else if (*c != '\r')
            text_add_bytes(&result, (unsigned char)*c < ' ' && !strchr("\n\t", *c) ? "?" : c, 1);
    }
    json_decref(utf8);
    return text_string(&result);
}

bool save_report(const char *path, const char *text) {
    return !path || file_write_text(path, text) ||
           !report_failure("cannot write %s: %s", path, strerror(errno));
}
