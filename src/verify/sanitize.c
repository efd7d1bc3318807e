// Oclgrind's log has a paragraph for each fault: a heading, then indented details. A port that was
// translated with -lineinfo has #line directives, so the lines there are those of the .cu file.
#include "verify/sanitize.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *file;
    int line;
} Place;

typedef struct {
    const char *heading, *kernel, *thread;
    LIST(Place) places; // a race has two
} Fault;

static const char *after(const char *line, const char *label) {
    const char *found = strstr(line, label);
    return found ? found + strlen(label) + strspn(found + strlen(label), " ") : NULL;
}

static void read_detail(Arena *arena, const char *line, Fault *fault) {
    const char *number = after(line, "At line "), *file = after(line, " of ");
    if (number && file)
        PUSH(arena, fault->places,
             ((Place){arena_strndup(arena, file, strlen(file) - ends_with(file, ":")),
                      (int)strtol(number, NULL, 10)}));
    else if (!fault->kernel)
        fault->kernel = after(line, "Kernel:");
    else if (!fault->thread)
        fault->thread = after(line, "ntity:");
}

static void report_fault(Comparison *c, const Fault *fault, Map *seen) {
    if (!fault->heading || !fault->kernel)
        return;
    const char *address = strstr(fault->heading, " address 0x");
    Text text = {.arena = c->arena};
    text_add_bytes(&text, fault->heading,
                   address ? (size_t)(address - fault->heading) : strlen(fault->heading));
    text_printf(&text, " in %s", fault->kernel);
    Place place = fault->places.count ? fault->places.items[0] : (Place){0};
    if (fault->places.count > 1)
        text_printf(&text, ", with %s:%d", fault->places.items[1].file,
                    fault->places.items[1].line);
    const char *key =
        arena_printf(c->arena, "%s %s:%d", text.bytes, place.file ? place.file : "", place.line);
    if (map_get(seen, key))
        return;
    map_put(c->arena, seen, key, key);
    Finding *finding =
        add_finding(c, TOPIC_SANITIZER, "%s%s%s", text.bytes, fault->thread ? "; first by " : "",
                    fault->thread ? fault->thread : "");
    finding->file = place.file;
    finding->line = place.line;
}

static void read_log(Comparison *c, const char *log) {
    StringList lines = split_lines(c->arena, log);
    Fault fault = {0};
    Map seen = {0};
    FOR_EACH (const char, line, lines) {
        if (*line == '\t') {
            read_detail(c->arena, line, &fault);
        } else if (*line) {
            report_fault(c, &fault, &seen);
            fault = (Fault){.heading = line};
        }
    }
    report_fault(c, &fault, &seen);
}

bool sanitize_port(Session *s, Comparison *c) {
    if (!process_find(s->arena, "oclgrind"))
        return !report_failure("--sanitize needs Oclgrind (on Debian: apt install oclgrind)");
    const char *log = path_join(s->arena, s->folder, "oclgrind.log");
    StringList tool = {0};
    STRINGS_ADD(s->arena, &tool, "oclgrind", "--data-races", "--max-errors", "10000", "--log", log);
    const Run *run = session_run_under(s, tool);
    if (!run)
        return false;
    const char *text = file_read(s->arena, log, NULL);
    read_log(c, text ? text : "");
    size_t launches = 0;
    FOR_EACH (const Event, event, run->events)
        launches += event->kind == EVENT_LAUNCH && event->state == LAUNCH_DONE;
    c->scores[TOPIC_SANITIZER].compared = launches;
    int expected = c->reference.count ? c->reference.items[0]->status : 0;
    if (run->timed_out)
        add_finding(c, TOPIC_SANITIZER,
                    "Oclgrind reached the time limit: it is slow, so give the "
                    "program less work or raise --timeout");
    else if (run->status != expected || !launches)
        add_finding(c, TOPIC_SANITIZER,
                    "under Oclgrind, the port ran %zu kernels and ended with status %d%s%.1000s",
                    launches, run->status, *run->errors ? "; it said:\n" : "", run->errors);
    return true;
}
