// The reports for other programs: JSON and JUnit XML.
#include "verify/report/report.h"

enum { REPORT_VERSION = 1 };

static json_t *json_text(const char *text) {
    return text ? json_display_string(text) : json_null();
}
static json_t *positive(double value) { return value > 0 ? json_real(value) : json_null(); }
static json_t *count(size_t value) { return json_integer((json_int_t)value); }

static json_t *spread_json(Spread s) {
    return s.runs ? json_pack("{sf sf sf so}", "median", s.median, "min", s.low, "max", s.high,
                              "runs", count(s.runs))
                  : json_null();
}

static json_t *row_json(const Timings *t, const TimeRow *row) {
    json_t *json =
        json_pack("{so sI so so so}", "name", json_text(row->title), "count",
                  (json_int_t)row->count, "cuda", spread_json(row->cuda), "port",
                  spread_json(row->port), "speed_up", positive(speed_up(row->cuda, row->port)));
    if (row->generic.runs)
        json_object_update_new(json, json_pack("{so so}", "generic", spread_json(row->generic),
                                               "generic_speed_up",
                                               positive(speed_up(row->cuda, row->generic))));
    if (row->kernel)
        json_object_set_new(json, "mangled_name", json_text(row->kernel->reference_name));
    if (row->kind != C2CL_TIME_KERNEL)
        json_object_update_new(json, json_pack("{sI so}", "bytes", (json_int_t)row->bytes,
                                               "peak_bytes_per_second",
                                               positive(t->peak.bytes_per_second[row->kind])));
    return json;
}

static json_t *timings_json(Arena *arena, const Timings *t) {
    json_t *kernels = json_array(), *transfers = json_array();
    FOR_EACH (const TimeRow, row, t->rows)
        json_array_append_new(row->kernel ? kernels : transfers, row_json(t, row));
    const char *explanation;
    json_t *program =
        json_pack("{so so so so so}", "cuda", spread_json(t->cuda_program), "port",
                  spread_json(t->port_program), "cold", spread_json(t->cold_program), "speed_up",
                  positive(speed_up(t->cuda_program, t->port_program)), "cold_speed_up",
                  positive(speed_up(t->cuda_program, t->cold_program)));
    json_t *own = json_pack("{so so}", "speed_up", positive(t->own_later), "first_speed_up",
                            positive(t->own_first));
    return json_pack("{so so so so so so so so so}", "own_timers", own, "kernels", kernels,
                     "clock_overhead", positive(t->clock_overhead), "all_kernels",
                     row_json(t, &t->kernels), "transfers", transfers, "first_build",
                     spread_json(t->first_build), "later_build", spread_json(t->later_build),
                     "program", program, "bound_by", json_text(bound_by(arena, t, &explanation)));
}

static json_t *finding_json(const Finding *f) {
    const Difference *d = &f->difference;
    json_t *json =
        json_pack("{ss sb so so so so so so}", "check", topic_names[f->topic], "unsure",
                  f->is_doubt, "message", json_text(f->message), "file", json_text(f->file), "line",
                  f->file ? json_integer(f->line) : json_null(), "kernel",
                  json_text(f->kernel ? f->kernel->title : NULL), "launch",
                  f->launch ? count(f->launch) : json_null(), "argument", json_text(f->argument));
    if (d->expected)
        json_object_update_new(json, json_pack("{so ss ss ss so so}", "index", count(d->index),
                                               "type", d->type, "cuda", d->expected, "port",
                                               d->actual, "differing", count(d->differing),
                                               "compared", count(d->compared)));
    return json;
}

json_t *report_as_json(const Report *report) {
    const Comparison *c = report->comparison;
    const Timings *t = &report->timings;
    json_t *checks = json_object(), *findings = json_array(), *notes = json_array();
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const Score *s = &c->scores[topic];
        json_object_set_new(checks, topic_names[topic],
                            json_pack("{so so so so so}", "compared", count(s->compared),
                                      "identical", count(s->identical), "sampled",
                                      count(s->sampled), "set_aside", count(s->set_aside), "failed",
                                      count(s->failed)));
    }
    FOR_EACH (const Finding, finding, c->findings)
        json_array_append_new(findings, finding_json(finding));
    FOR_EACH (const char, note, c->notes)
        json_array_append_new(notes, json_text(note));
    return json_pack("{si so ss sb so so sb so so so so}", "version", REPORT_VERSION, "name",
                     json_text(report->name), "verdict", report_verdict(report), "passed",
                     !c->findings.count, "cuda_device", json_text(t->cuda_device), "port_device",
                     json_text(t->port_device), "same_device", t->same_device, "checks", checks,
                     "findings", findings, "notes", notes, "seconds", timings_json(c->arena, t));
}

static void add_failure(Text *xml, const Comparison *c, Topic topic) {
    Text details = {.arena = c->arena};
    const char *message = NULL;
    FOR_EACH (const Finding, finding, c->findings) {
        if (finding->topic != topic)
            continue;
        message = message ? message : finding->message;
        text_printf(&details, "%s%s\n", finding_place(c->arena, finding), finding->message);
    }
    text_printf(xml, "<failure message=\"%s\">%s</failure>",
                as_markup(c->arena, message ? message : "it differs after the first cause"),
                as_markup(c->arena, text_string(&details)));
}

const char *report_as_junit(const Report *report) {
    const Comparison *c = report->comparison;
    const char *name = as_markup(c->arena, report->name);
    Text cases = {.arena = c->arena};
    size_t tests = 0, failures = 0, skipped = 0;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const Score *s = &c->scores[topic];
        if (!s->compared && !s->set_aside && !s->failed)
            continue;
        tests++;
        text_printf(&cases, "    <testcase classname=\"%s\" name=\"%s\">", name,
                    topic_names[topic]);
        if (s->failed) {
            failures++;
            add_failure(&cases, c, topic);
        } else if (!s->compared) {
            skipped++;
            text_add(&cases, "<skipped message=\"all of it was set aside\"/>");
        }
        text_add(&cases, "</testcase>\n");
    }
    text_add(&cases, "    <system-out>");
    FOR_EACH (const char, note, c->notes)
        text_printf(&cases, "%s\n", as_markup(c->arena, note));
    return arena_printf(c->arena,
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                        "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                        "skipped=\"%zu\">\n%s</system-out>\n  </testsuite>\n</testsuites>\n",
                        name, tests, failures, skipped, cases.bytes);
}
