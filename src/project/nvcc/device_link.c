// Separate compilation. A kernel's OpenCL source holds all that it calls, so a unit that needs
// device code from another is translated once more at link time, when the others are known. Each
// relocatable object carries a record of its source for that. The record is plain text, and so is
// found in objects and archives alike.
#include "project/nvcc/toolchain.h"

#include "project/wire.h"
#include "project/workers.h"
#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <string.h>

#define UNIT_MARK "cuda2cl-unit-"
#define UNIT_VERSION "1:"
#define LINKED_MARK "cuda2cl-linked:"

typedef struct {
    Source source;
    const char *digest; // of the source's text
    bool is_deferred;
    const char *object;
} Record;

typedef struct {
    Arena *arena;
    LIST(Record *) records;
    Map seen;   // by Source.id
    Map linked; // the symbols of modules that an earlier -dlink made
} Link;

static const char *digest_of(Arena *arena, const char *path) {
    size_t size = 0;
    const char *text = file_read(arena, path, &size);
    return text ? text_digest(arena, text, size) : "";
}

static void wire_record(Wire *wire, Record *record) {
    wire_source(wire, &record->source);
    wire_string(wire, &record->digest);
    wire_bool(wire, &record->is_deferred);
}

static const char *kept_string(Arena *arena, const char *symbol, const char *text) {
    return arena_printf(arena, "__attribute__((used)) static const char %s_record[] = \"%s\";\n",
                        symbol, text);
}

const char *unit_record(Arena *arena, const Source *source, bool is_deferred) {
    Record record = {*source, digest_of(arena, source->path), is_deferred, NULL};
    record.source.path = source_absolute_path(arena, source);
    record.source.flags = flags_rebase(arena, &source->flags, ".", NULL);
    Wire wire = wire_writer(arena);
    wire_record(&wire, &record);
    Text text = {.arena = arena};
    text_add(&text, UNIT_MARK UNIT_VERSION);
    for (size_t i = 0; i < wire.out.length; i++) {
        unsigned char byte = (unsigned char)wire.out.bytes[i];
        text_printf(&text, "%c%c", 'a' + byte / 16, 'a' + byte % 16);
    }
    return kept_string(arena, source_symbol(arena, source), text_string(&text));
}

static bool add_record(Link *link, const char *object, const char *text) {
    if (!starts_with(text, UNIT_VERSION))
        return false;
    text += strlen(UNIT_VERSION);
    size_t size = strlen(text) / 2;
    char *bytes = arena_alloc(link->arena, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)((text[2 * i] - 'a') * 16 + (text[2 * i + 1] - 'a'));
    Record *record = NEW(link->arena, Record);
    Wire wire = wire_reader(link->arena, bytes, size);
    wire_record(&wire, record);
    if (wire.is_damaged || !record->digest)
        return false;
    record->object = object;
    if (!map_get(&link->seen, record->source.id))
        PUSH(link->arena, link->records, record);
    map_put(link->arena, &link->seen, record->source.id, record);
    return true;
}

// Moves `*place` to the string after the next mark.
static bool find_mark(const char **place, const char *end, const char *mark) {
    const char *found = memmem(*place, (size_t)(end - *place), mark, strlen(mark));
    *place = found ? found + strlen(mark) : end;
    return found != NULL;
}

static int read_records(Link *link, const char *object) {
    Arena *scratch = arena_new();
    size_t size = 0;
    const char *bytes = file_read(scratch, object, &size);
    int status = bytes ? STATUS_OK : report_file_failure("read", object);
    for (const char *at = bytes; bytes && find_mark(&at, bytes + size, LINKED_MARK);)
        map_put(link->arena, &link->linked, at, object);
    for (const char *at = bytes; status == STATUS_OK && find_mark(&at, bytes + size, UNIT_MARK);)
        if (!add_record(link, object, at))
            status = report_failure("'%s' is damaged or from another release; rebuild it", object);
    arena_free(scratch);
    return status;
}

static int check_sources(const Link *link) {
    FOR_EACH (Record, record, link->records)
        if (!equals(digest_of(link->arena, record->source.path), record->digest))
            return report_failure("linking device code needs '%s' as it was when '%s' was "
                                  "compiled; rebuild that file",
                                  record->source.path, record->object);
    return STATUS_OK;
}

// Weak, since two libraries may each have been device-linked with the same object.
static int add_module(Toolchain *tools, Text *text, const Source *source, Translation *result) {
    int status = report_translation(tools, result);
    const char *module = status == STATUS_OK ? module_definition(tools, source, result) : NULL;
    if (!module)
        return status == STATUS_OK ? STATUS_FAILURE : status;
    Arena *arena = tools->arena;
    const char *symbol = source_symbol(arena, source);
    text_printf(text, "#pragma weak %s\n#pragma weak %s_source\nnamespace %s_tables {\n%s}\n%s",
                symbol, symbol, symbol, module,
                kept_string(arena, symbol, arena_printf(arena, LINKED_MARK "%s", symbol)));
    return STATUS_OK;
}

static int compile_modules(Toolchain *tools, JobList jobs, const char *output) {
    Arena *arena = tools->arena;
    Translation **results = translate_all(arena, tools->rules, jobs, 1);
    Text text = {.arena = arena};
    text_add(&text, "#include <cuda2cl/module.h>\n");
    int status = STATUS_OK;
    for (size_t i = 0; i < jobs.count; i++)
        status = worse_status(status, add_module(tools, &text, jobs.items[i].source, results[i]));
    if (status != STATUS_OK)
        return status;
    const char *path = scratch_path(tools, "modules.cpp");
    if (!file_write_text(path, text_string(&text)))
        return report_file_failure("write", path);
    StringList command = host_command(tools);
    STRINGS_ADD(arena, &command, "-w", "-fPIC", "-fno-lto", "-isystem", tools->headers, "-c", path,
                "-o", output);
    return run_tool(tools, command);
}

int device_link(Toolchain *tools, StringList objects, const char **output, bool is_optional) {
    Arena *arena = tools->arena;
    Link link = {.arena = arena};
    FOR_EACH (const char, object, objects)
        if (!tools->options->is_dry_run && read_records(&link, object) != STATUS_OK)
            return STATUS_FAILURE;
    SourceList sources = {0};
    FOR_EACH (Record, record, link.records)
        PUSH(arena, sources, &record->source);
    JobList jobs = {0};
    FOR_EACH (Record, record, link.records)
        if (record->is_deferred && !map_get(&link.linked, source_symbol(arena, &record->source)))
            PUSH(arena, jobs, ((Job){.source = &record->source, .others = sources}));
    if (!jobs.count && is_optional) {
        *output = NULL;
        return STATUS_OK;
    }
    int status = jobs.count ? check_sources(&link) : STATUS_OK;
    return status == STATUS_OK ? compile_modules(tools, jobs, *output) : status;
}
