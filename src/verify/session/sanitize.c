// Oclgrind's log has a paragraph for each fault: a heading, then indented details. A port that was
// translated with -lineinfo has #line directives, so the lines there are those of the .cu file.
// For any other port, the line of OpenCL that the log quotes is looked up in the .cu file.
#include "verify/session/sanitize.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *file;
    int line;
    const char *text; // of the OpenCL line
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
                      (int)strtol(number, NULL, 10), NULL}));
    else if (fault->places.count && !fault->places.items[fault->places.count - 1].text)
        fault->places.items[fault->places.count - 1].text = line + strspn(line, " \t");
    else if (!fault->kernel)
        fault->kernel = after(line, "Kernel:");
    else if (!fault->thread)
        fault->thread = after(line, "ntity:");
}

// The name of a variant or of an entry point holds that of its kernel.
static const Kernel *find_kernel(const Run *run, const char *name) {
    const Kernel *best = NULL;
    FOR_EACH (const Kernel, kernel, run->kernels)
        if (kernel->file && kernel->opencl_name && strstr(name, kernel->opencl_name) &&
            (!best || strlen(kernel->opencl_name) > strlen(best->opencl_name)))
            best = kernel;
    return best;
}

static bool same_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t\r");
        b += strspn(b, " \t\r");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

// The only line of the source that reads the same, or else the kernel's. That keeps the `text`.
static Place in_cuda_source(const Comparison *c, const Kernel *kernel, Place place) {
    if (!kernel || (place.file && !equals(place.file, "input.cl")))
        return (Place){place.file ? find_source(c->arena, c->options, place.file) : NULL,
                       place.line, NULL};
    const char *file = find_source(c->arena, c->options, kernel->file);
    const char *source = place.text ? file_read(c->arena, file, NULL) : NULL;
    StringList lines = split_lines(c->arena, source ? source : "");
    size_t matches = 0, found = 0;
    FOR_EACH (const char, line, lines) {
        if (source && same_but_for_spaces(line, place.text)) {
            matches++;
            found = line_index + 1;
        }
    }
    return matches == 1 ? (Place){file, (int)found, NULL} : (Place){file, kernel->line, place.text};
}

static const char *show_place(Arena *arena, Place place) {
    return arena_printf(arena, "%s:%d%s%s", place.file ? place.file : "", place.line,
                        place.text ? ", at " : "", place.text ? place.text : "");
}

static void report_fault(Comparison *c, const Run *run, const Fault *fault, Map *seen) {
    if (!fault->heading || !fault->kernel)
        return;
    const char *address = strstr(fault->heading, " address 0x");
    const char *what = address ? arena_strndup(c->arena, fault->heading, address - fault->heading)
                               : fault->heading;
    const Kernel *kernel = find_kernel(run, fault->kernel);
    Place places[2] = {0};
    const char *shown[2];
    for (size_t i = 0; i < 2; i++) {
        places[i] =
            in_cuda_source(c, kernel, i < fault->places.count ? fault->places.items[i] : places[i]);
        shown[i] = show_place(c->arena, places[i]);
    }
    // A race is reported from both of its ends.
    bool is_swapped = strcmp(shown[0], shown[1]) > 0;
    const char *key = arena_printf(c->arena, "%s %s %s %s", what, fault->kernel, shown[is_swapped],
                                   shown[!is_swapped]);
    if (map_get(seen, key))
        return;
    map_put(c->arena, seen, key, key);
    Text text = {.arena = c->arena};
    text_printf(&text, "%s in %s", what, kernel && kernel->name ? kernel->name : fault->kernel);
    if (fault->places.count > 1)
        text_printf(&text, ", with %s", shown[1]);
    if (fault->thread)
        text_printf(&text, "; first by %s", fault->thread);
    if (places[0].text)
        text_printf(&text, "\nOpenCL: %s", places[0].text);
    Finding *finding = add_finding(c, TOPIC_SANITIZER, "%s", text.bytes);
    finding->file = places[0].file;
    finding->line = places[0].line;
}

static void read_log(Comparison *c, const Run *run, const char *log) {
    StringList lines = split_lines(c->arena, log);
    Fault fault = {0};
    Map seen = {0};
    FOR_EACH (const char, line, lines) {
        if (*line == '\t') {
            read_detail(c->arena, line, &fault);
        } else if (*line) {
            report_fault(c, run, &fault, &seen);
            fault = (Fault){.heading = line};
        }
    }
    report_fault(c, run, &fault, &seen);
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
    read_log(c, run, text ? text : "");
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
