// Spells types, and defines records so that OpenCL C lays them out as CUDA does.
#include "emit/opencl.h"

typedef struct {
    bool is_named, is_defined;
} RecordState;

static Declaration split(Printer *printer, const IrType *type, IrSpace space, const char *name,
                         bool is_pointed_to);

static int64_t round_up(int64_t value, int64_t step) { return (value + step - 1) / step * step; }

static int64_t natural_alignment(const IrRecord *record) {
    int64_t alignment = 1;
    FOR_EACH (IrField, field, record->fields)
        if (ir_align_of(field->type) > alignment)
            alignment = ir_align_of(field->type);
    return alignment;
}

static bool is_packed(const IrRecord *record) {
    FOR_EACH (IrField, field, record->fields)
        if (field->bit_offset / 8 % ir_align_of(field->type))
            return true;
    return record->alignment < natural_alignment(record);
}

// Where the fields before position `index` end.
static int64_t end_before(const IrRecord *record, size_t index) {
    if (!index || record->is_union)
        return 0;
    const IrField *field = record->fields.items[index - 1];
    return field->bit_offset / 8 + ir_size_of(field->type);
}

// The bytes to declare before a field, where the compiler would not leave that gap by itself.
static int64_t padding_before(const IrRecord *record, size_t index) {
    const IrField *field = record->fields.items[index];
    int64_t end = end_before(record, index), offset = field->bit_offset / 8;
    if (end == offset)
        return 0;
    return !is_packed(record) && round_up(end, ir_align_of(field->type)) == offset ? 0
                                                                                   : offset - end;
}

static int64_t padding_at_end(const IrRecord *record) {
    int64_t end = 0;
    FOR_EACH (IrField, field, record->fields)
        if (field->bit_offset / 8 + ir_size_of(field->type) > end)
            end = field->bit_offset / 8 + ir_size_of(field->type);
    if (round_up(end, record->alignment) >= record->size)
        return 0;
    return record->is_union ? record->size : record->size - end;
}

bool has_explicit_padding(const IrRecord *record) {
    for (size_t i = 0; i < record->fields.count; i++)
        if (padding_before(record, i))
            return true;
    return false;
}

// Only global pointers have the same size on every device.
static bool has_fixed_layout(const IrType *type) {
    type = ir_innermost(type);
    if (type->kind == IR_RECORD)
        FOR_EACH (IrField, field, type->record->fields)
            if (!has_fixed_layout(field->type))
                return false;
    return type->kind != IR_POINTER || type->space == IR_SPACE_GLOBAL;
}

void note_host_type(Printer *printer, const IrType *type) {
    while (type->element)
        type = type->element;
    if (type->kind != IR_RECORD || map_get_address(&printer->host_records, type->record))
        return;
    map_put_address(printer->arena, &printer->host_records, type->record, type);
    FOR_EACH (IrField, field, type->record->fields)
        note_host_type(printer, field->type);
}

// A field that directly follows another needs no check of its own: the size covers it.
static void assert_layout(Printer *printer, const IrRecord *record) {
    const IrType *type = map_get_address(&printer->host_records, record);
    if (!type || !record->fields.count || !has_fixed_layout(type))
        return;
    text_printf(&printer->types, "C2CL_ASSERT_LAYOUT(%s, %ld, %ld);\n", record->name, record->size,
                record->alignment);
    FOR_EACH (IrField, field, record->fields)
        if (field->bit_offset / 8 != end_before(record, field_index))
            text_printf(&printer->types, "C2CL_ASSERT_OFFSET(%s, %s, %ld);\n", record->name,
                        field->name, field->bit_offset / 8);
}

static void add_padding(Text *out, int64_t size, size_t position) {
    if (size)
        text_printf(out, "    uchar c2cl_padding%zu[%ld];\n", position, size);
}

bool needs_byte_member(const IrRecord *record) {
    const IrType *first = record->fields.count ? record->fields.items[0]->type : NULL;
    return record->is_union && first &&
           (ir_size_of(first) < record->size ||
            (ir_innermost(first)->record && !ir_is_vector(ir_innermost(first))));
}

static const char *print_fields(Printer *printer, const IrRecord *record) {
    Text out = {.arena = printer->arena};
    bool was_in_interface = printer->in_interface;
    printer->in_interface = true;
    FOR_EACH (IrField, field, record->fields) {
        add_padding(&out, padding_before(record, field_index), field_index);
        if (field->comments.blank_line_before)
            add_blank_line(&out);
        add_comment_lines(&out, 1, field->comments.before);
        text_printf(&out, "    %s;",
                    print_declaration(printer, field->type, IR_SPACE_PRIVATE, field->name));
        end_line(&out, field->comments.after);
    }
    printer->in_interface = was_in_interface;
    if (!record->fields.count && record->size == 1)
        return "    char unused;\n";
    if (needs_byte_member(record))
        text_printf(&out, "    uchar c2cl_bytes[%ld];\n", record->size);
    add_padding(&out, padding_at_end(record), record->fields.count);
    return text_string(&out);
}

static const char *record_attributes(Printer *printer, const IrRecord *record) {
    Text list = {.arena = printer->arena};
    bool packed = is_packed(record);
    if (packed)
        text_add(&list, ", packed");
    if (record->alignment > (packed ? 1 : natural_alignment(record)))
        text_printf(&list, ", aligned(%ld)", record->alignment);
    if (record->may_alias)
        text_add(&list, ", may_alias");
    return list.length ? arena_printf(printer->arena, " __attribute__((%s))", list.bytes + 2) : "";
}

static RecordState *state_of(Printer *printer, const IrRecord *record) {
    RecordState *state = map_get_address(&printer->records, record);
    if (!state) {
        state = NEW(printer->arena, RecordState);
        map_put_address(printer->arena, &printer->records, record, state);
    }
    return state;
}

static const char *record_keyword(const IrRecord *record) {
    return record->is_union ? "union" : "struct";
}

static void name_record(Printer *printer, IrRecord *record) {
    RecordState *state = state_of(printer, record);
    if (state->is_named)
        return;
    state->is_named = true;
    add_blank_line(&printer->types);
    text_printf(&printer->types, "typedef %s %s %s;\n", record_keyword(record), record->name,
                record->name);
    if (record->is_complete)
        PUSH(printer->arena, printer->later_records, record);
}

static void define_record(Printer *printer, const IrRecord *record) {
    RecordState *state = state_of(printer, record);
    if (state->is_defined)
        return;
    state->is_defined = true;
    const char *fields = print_fields(printer, record);
    const char *attributes = record_attributes(printer, record);
    Text *out = &printer->types;
    add_blank_line(out);
    add_comment_lines(out, 0, record->comments.before);
    if (state->is_named)
        text_printf(out, "%s%s %s {", record_keyword(record), attributes, record->name);
    else
        text_printf(out, "typedef %s%s {", record_keyword(record), attributes);
    end_line(out, record->comments.after);
    text_printf(out, "%s}%s%s;\n", fields, state->is_named ? "" : " ",
                state->is_named ? "" : record->name);
    state->is_named = true;
    assert_layout(printer, record);
    add_blank_line(out);
}

void define_later_records(Printer *printer) {
    FOR_EACH (IrRecord, record, printer->later_records)
        define_record(printer, record);
}

static const char *joined(Printer *printer, Declaration declaration) {
    const char *gap = *declaration.declarator && *declaration.declarator != '[' ? " " : "";
    return arena_printf(printer->arena, "%s%s%s", declaration.specifiers, gap,
                        declaration.declarator);
}

// Returns the name to use, or NULL where the type is spelled out.
static const char *declare_alias(Printer *printer, const IrType *type) {
    const IrAlias *alias = ir_usable_alias(type);
    if (!alias || !alias->name)
        return NULL;
    if (equals(alias->name, "size_t"))
        return printer->in_interface ? NULL : alias->name;
    if (map_get(&printer->declared_aliases, alias->name))
        return alias->name;
    map_put(printer->arena, &printer->declared_aliases, alias->name, alias);
    IrType plain = *alias->type;
    plain.alias = NULL;
    const char *declaration =
        joined(printer, split(printer, &plain, IR_SPACE_PRIVATE, alias->name, true));
    text_printf(&printer->types, "typedef %s%s;\n", declaration,
                alias->is_unaligned ? " __attribute__((may_alias, aligned(1)))"
                : alias->may_alias  ? " __attribute__((may_alias))"
                                    : "");
    return alias->name;
}

static const char *qualifiers(Printer *printer, const IrType *type, IrSpace space) {
    bool names_space = space != IR_SPACE_PRIVATE && space != IR_SPACE_UNKNOWN;
    return arena_printf(printer->arena, "%s%s%s%s%s", names_space ? ir_space_name(space) : "",
                        names_space ? " " : "",
                        type->is_const && space != IR_SPACE_CONSTANT ? "const " : "",
                        type->is_volatile ? "volatile " : "", type->is_restrict ? "restrict " : "");
}

static const char *array_length(Printer *printer, const IrType *type) {
    if (type->formula)
        return type->formula;
    const IrExpr *spelling = ir_usable_length(type);
    return spelling ? print_assigned(printer, as_number(spelling))
                    : arena_printf(printer->arena, "%ld", type->length);
}

static Declaration split(Printer *printer, const IrType *type, IrSpace space, const char *name,
                         bool is_pointed_to) {
    Arena *arena = printer->arena;
    if (type->kind == IR_ARRAY) {
        name = arena_printf(arena, *name == '*' ? "(%s)[%s]" : "%s[%s]", name,
                            array_length(printer, type));
        return split(printer, type->element, space, name, false);
    }
    if (type->kind == IR_RECORD && !type->record->is_vector) {
        // Among fields, a pointer's target may itself hold the record that is being defined.
        if (!type->record->is_complete || (is_pointed_to && printer->in_interface))
            name_record(printer, type->record);
        else
            define_record(printer, type->record);
    }
    const char *base = declare_alias(printer, type), *prefix = qualifiers(printer, type, space);
    if (!base && type->kind == IR_POINTER)
        return split(printer, type->element, type->space,
                     arena_printf(arena, "*%s%s", prefix, name), true);
    if (!base)
        base = type->kind == IR_RECORD ? type->record->name : ir_scalar_name(type->kind);
    return (Declaration){arena_printf(arena, "%s%s", prefix, base), name};
}

Declaration split_declaration(Printer *printer, const IrType *type, IrSpace space,
                              const char *name) {
    return split(printer, type, space, name, false);
}

const char *print_declaration(Printer *printer, const IrType *type, IrSpace space,
                              const char *name) {
    return joined(printer, split(printer, type, space, name, false));
}

const char *print_type(Printer *printer, const IrType *type) {
    return print_declaration(printer, ir_unqualified(printer->arena, type), IR_SPACE_PRIVATE, "");
}
