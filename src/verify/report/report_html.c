// One page with no scripts and nothing to fetch.
#include "verify/report/report.h"

#include "support/embedded.h"
#include "support/files.h"
#include "support/strings.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Report *report;
    Text html;
} Page;

static void add_element(Page *page, const char *tag, const char *text) {
    text_printf(&page->html, "<%s>%s</%.*s>\n", tag, as_markup(page->arena, text),
                (int)strcspn(tag, " "), tag);
}

static void add_table(Page *page, Table table) {
    text_add(&page->html, "<div class=\"scrolls\"><table>\n");
    for (size_t i = 0; i < table.count; i++) {
        text_add(&page->html, "<tr>");
        FOR_EACH (const char, cell, table.items[i])
            add_element(page, i ? "td" : "th scope=\"col\"", cell);
        text_add(&page->html, "</tr>\n");
    }
    text_add(&page->html, "</table></div>\n");
}

static void add_findings(Page *page) {
    const Comparison *c = page->report->comparison;
    FOR_EACH (const Finding, finding, c->findings) {
        if (finding_index < 2)
            add_element(page, "h2",
                        finding_index       ? "Further findings"
                        : finding->is_doubt ? "Not compared"
                                            : "First cause");
        add_element(page, finding_index ? "p class=\"finding\"" : "p class=\"finding first\"",
                    arena_printf(page->arena, "%s%s", finding_place(page->arena, finding),
                                 finding->message));
    }
}

static void add_bar(Page *page, const char *side, Spread spread, double longest) {
    double scale = 85 / longest; // percent of the width, which leaves room for the label
    text_printf(&page->html,
                "<div class=\"track\"><span class=\"bar %s\" style=\"width:%.2f%%\"></span>"
                "<span class=\"range\" style=\"left:%.2f%%;width:%.2f%%\"></span>"
                "<span class=\"value\" style=\"left:%.2f%%\">%s</span></div>",
                side, spread.median * scale, spread.low * scale, (spread.high - spread.low) * scale,
                spread.high * scale, spread.runs ? show_seconds(page->arena, spread.median) : "");
}

static void add_times(Page *page) {
    const Timings *t = &page->report->timings;
    Table table = report_times(page->report);
    double longest = 0;
    FOR_EACH (const TimeRow, row, t->rows)
        longest = fmax(longest, fmax(row->cuda.high, row->port.high));
    if (!table.count || longest <= 0)
        return;
    add_element(page, "h2", "Timings");
    text_add(&page->html, "<p class=\"legend\"><span class=\"bar cuda\"></span> CUDA "
                          "<span class=\"bar port\"></span> Port. Bars are medians, and lines go "
                          "from the fastest run to the slowest.</p>\n<div class=\"chart\">\n");
    FOR_EACH (const TimeRow, row, t->rows) {
        add_element(page, "div", row->title);
        text_add(&page->html, "<div>");
        add_bar(page, "cuda", row->cuda, longest);
        add_bar(page, "port", row->port, longest);
        text_add(&page->html, "</div>\n");
    }
    text_add(&page->html, "</div>\n");
    add_table(page, table);
    StringList remarks = report_time_remarks(page->report);
    FOR_EACH (const char, remark, remarks)
        add_element(page, "p", remark);
}

// A whole file in a box that scrolls would hide the kernel, so it begins at the kernel, and goes on
// to the line where its braces close.
static void add_lines(Page *page, StringList lines, size_t first, bool whole) {
    text_add(&page->html, "<pre>");
    int depth = 0;
    bool has_closed = false;
    for (size_t i = whole ? 0 : first; i < lines.count && (whole || !has_closed); i++) {
        const char *line = lines.items[i];
        text_printf(&page->html, "<span class=\"number\">%4zu </span>%s\n", i + 1,
                    as_markup(page->arena, line));
        for (const char *c = line; *c && !starts_with(c, "//"); c++) {
            depth += (*c == '{') - (*c == '}');
            has_closed |= *c == '}' && depth <= 0;
        }
    }
    text_add(&page->html, "</pre>");
}

static size_t opencl_line(Arena *arena, StringList lines, const char *name) {
    const char *head = arena_printf(arena, " %s(", name ? name : "");
    FOR_EACH (const char, line, lines)
        if (strstr(line, head) && strstr(line, "void") && !ends_with(line, ";"))
            return line_index;
    return 0;
}

static void add_source_pair(Page *page, const Kernel *kernel, bool whole) {
    const char *cuda = kernel->file ? file_read(page->arena, kernel->file, NULL) : NULL;
    StringList left = split_lines(page->arena, cuda ? cuda : "");
    StringList right = split_lines(page->arena, kernel->source ? kernel->source : "");
    text_add(&page->html, "<div class=\"pair\"><div>");
    add_element(page, "h4",
                arena_printf(page->arena, "CUDA: %s", kernel->file ? kernel->file : ""));
    if (cuda)
        add_lines(page, left, kernel->line > 0 ? kernel->line - 1 : 0, whole);
    else
        add_element(page, "p", "The file is not in the folder where cuda2cl ran.");
    text_add(&page->html, "</div><div>");
    add_element(page, "h4", "OpenCL");
    add_lines(page, right, opencl_line(page->arena, right, kernel->opencl_name), whole);
    text_add(&page->html, "</div></div>\n");
}

static void add_sources(Page *page) {
    StringList files = {0};
    FOR_EACH (const KernelPair, pair, page->report->comparison->kernels) {
        const Kernel *kernel = pair->details;
        if (!kernel || !kernel->file)
            continue;
        if (!files.count)
            add_element(page, "h2", "Kernels");
        add_element(page, "h3", pair->title);
        add_source_pair(page, kernel, false);
        if (strings_contain(files, kernel->file))
            continue;
        PUSH(page->arena, files, kernel->file);
        text_add(&page->html, "<details><summary>The whole files</summary>\n");
        add_source_pair(page, kernel, true);
        text_add(&page->html, "</details>\n");
    }
}

static const char *style_sheet(void) {
    const EmbeddedFile *file = embedded_files;
    while (!equals(file->path, "templates/verify/report.css"))
        file++;
    return file->text;
}

const char *report_as_html(const Report *report) {
    const Comparison *c = report->comparison;
    const Timings *t = &report->timings;
    Page page = {c->arena, report, {.arena = c->arena}};
    const char *name = as_markup(c->arena, report->name);
    text_printf(&page.html,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>cuda2cl verify: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
                "<h1>%s <span class=\"verdict %s\">%s</span></h1>\n",
                name, style_sheet(), name, c->findings.count ? "bad" : "good",
                report_verdict(report));
    if (c->reference.count)
        add_element(&page, "p",
                    arena_printf(c->arena, "CUDA ran on %s, and the port on %s.",
                                 t->cuda_device ? t->cuda_device : "no device",
                                 t->port_device ? t->port_device : "no device"));
    add_findings(&page);
    add_element(&page, "h2", "Checks");
    add_table(&page, report_scores(report));
    FOR_EACH (const char, note, c->notes)
        add_element(&page, "p class=\"note\"", note);
    add_times(&page);
    add_sources(&page);
    text_add(&page.html, "</body>\n</html>\n");
    return page.html.bytes;
}
