#include "project/wire.h"

#include <string.h>

Wire wire_writer(Arena *arena) { return (Wire){.arena = arena, .out = {.arena = arena}}; }

Wire wire_reader(Arena *arena, const char *bytes, size_t size) {
    return (Wire){.arena = arena, .in = bytes, .end = bytes + size};
}

static void wire_bytes(Wire *wire, void *value, size_t size) {
    if (!wire->in) {
        text_add_bytes(&wire->out, value, size);
    } else if ((size_t)(wire->end - wire->in) < size) {
        wire->is_damaged = true;
    } else {
        memcpy(value, wire->in, size);
        wire->in += size;
    }
}

#define WIRE_NUMBER(wire, number) wire_bytes(wire, &(number), sizeof(number))

// A count of things that take at least a byte each.
static size_t wire_count(Wire *wire, size_t count) {
    WIRE_NUMBER(wire, count);
    if (wire->in && count > (size_t)(wire->end - wire->in))
        wire->is_damaged = true;
    return wire->is_damaged ? 0 : count;
}

void *wire_items(Wire *wire, void *items, size_t *count, size_t *capacity, size_t size) {
    *count = wire_count(wire, *count);
    if (!wire->in)
        return items;
    *capacity = *count;
    return arena_alloc(wire->arena, *count * size);
}

void wire_bool(Wire *wire, bool *value) {
    unsigned char byte = *value;
    WIRE_NUMBER(wire, byte);
    *value = byte;
}

void wire_string(Wire *wire, const char **string) {
    size_t size = wire_count(wire, *string ? strlen(*string) + 1 : 0);
    if (!wire->in) {
        text_add_bytes(&wire->out, *string, size);
        return;
    }
    *string = size ? arena_strndup(wire->arena, wire->in, size - 1) : NULL;
    wire->in += size;
}

void wire_block(Wire *wire, const char **bytes, size_t *size) {
    bool is_there = *bytes;
    wire_bool(wire, &is_there);
    *size = wire_count(wire, *size);
    if (!wire->in) {
        text_add_bytes(&wire->out, *bytes, *size);
        return;
    }
    *bytes = is_there ? arena_strndup(wire->arena, wire->in, *size) : NULL;
    wire->in += *size;
}

void wire_word(Wire *wire, const char **word) {
    wire_string(wire, word);
    wire->is_damaged |= !*word;
}

static void wire_flag(Wire *wire, PreprocessorFlag *flag) {
    wire_word(wire, &flag->option);
    wire_word(wire, &flag->value);
}

void wire_source(Wire *wire, Source *source) {
    wire_word(wire, &source->path);
    wire_word(wire, &source->id);
    WIRE_NUMBER(wire, source->language);
    WIRE_LIST(wire, source->flags.preprocessor, wire_flag);
    WIRE_LIST(wire, source->flags.host, wire_word);
    wire_string(wire, &source->flags.standard);
    WIRE_NUMBER(wire, source->flags.architecture);
    wire_bool(wire, &source->flags.fast_math);
    WIRE_NUMBER(wire, source->flags.flushes_denormals);
    WIRE_NUMBER(wire, source->flags.precise_division);
    WIRE_NUMBER(wire, source->flags.precise_square_root);
    wire_bool(wire, &source->flags.is_relocatable);
    wire_bool(wire, &source->flags.forbids_contraction);
    wire_bool(wire, &source->flags.has_line_directives);
}

static void wire_location(Wire *wire, Location *location) {
    wire_string(wire, &location->file);
    WIRE_NUMBER(wire, location->line);
    WIRE_NUMBER(wire, location->column);
}

static void wire_diagnostic(Wire *wire, Diagnostic **slot) {
    Diagnostic *diagnostic = *slot = wire->in ? NEW(wire->arena, Diagnostic) : *slot;
    WIRE_NUMBER(wire, diagnostic->severity);
    WIRE_NUMBER(wire, diagnostic->id);
    wire_location(wire, &diagnostic->location);
    wire_word(wire, &diagnostic->message);
    wire_string(wire, &diagnostic->advice);
}

static void wire_edit(Wire *wire, Edit *edit) {
    WIRE_NUMBER(wire, edit->offset);
    WIRE_NUMBER(wire, edit->length);
    wire_word(wire, &edit->text);
}

static void wire_include(Wire *wire, HostInclude *include) {
    WIRE_NUMBER(wire, include->offset);
    WIRE_NUMBER(wire, include->length);
    wire_word(wire, &include->target);
    wire_bool(wire, &include->varies);
}

static void wire_file(Wire *wire, HostFile **slot) {
    HostFile *file = *slot = wire->in ? NEW(wire->arena, HostFile) : *slot;
    wire_word(wire, &file->path);
    WIRE_NUMBER(wire, file->size);
    WIRE_LIST(wire, file->edits, wire_edit);
    WIRE_LIST(wire, file->includes, wire_include);
    wire_bool(wire, &file->is_system);
    wire_bool(wire, &file->needs_rewrite);
}

static void wire_kernel(Wire *wire, KernelStatus **slot) {
    KernelStatus *kernel = *slot = wire->in ? NEW(wire->arena, KernelStatus) : *slot;
    wire_word(wire, &kernel->name);
    wire_location(wire, &kernel->location);
    WIRE_NUMBER(wire, kernel->blocker);
}

static void wire_missing_function(Wire *wire, MissingFunction *function) {
    WIRE_NUMBER(wire, function->refusal);
    wire_word(wire, &function->name);
}

void wire_translation(Wire *wire, Translation *translation) {
    WIRE_LIST(wire, translation->diagnostics.list, wire_diagnostic);
    WIRE_NUMBER(wire, translation->diagnostics.error_count);
    WIRE_LIST(wire, translation->host.files, wire_file);
    wire_string(wire, &translation->host.trailer);
    wire_bool(wire, &translation->host.has_main);
    wire_bool(wire, &translation->host.uses_cuda);
    wire_bool(wire, &translation->host.needs_cxx14);
    WIRE_LIST(wire, translation->inputs.files, wire_word);
    WIRE_LIST(wire, translation->inputs.own_headers, wire_word);
    wire_string(wire, &translation->inputs.fingerprint);
    wire_string(wire, &translation->opencl);
    wire_string(wire, &translation->descriptor);
    wire_string(wire, &translation->twins);
    wire_bool(wire, &translation->is_deferred);
    wire_bool(wire, &translation->is_parsed);
    WIRE_LIST(wire, translation->kernels, wire_kernel);
    WIRE_LIST(wire, translation->missing_functions, wire_missing_function);
    WIRE_LIST(wire, translation->transfer_features, wire_word);
    WIRE_LIST(wire, translation->exported_names, wire_word);
    WIRE_LIST(wire, translation->lowered_names, wire_word);
}
