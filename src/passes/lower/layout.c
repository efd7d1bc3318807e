// OpenCL C has no bit-fields. Each run of them becomes unsigned units that cover no other member,
// since another thread may be writing that one. Reads become shifts and masks, and writes become
// calls of small functions, which evaluate the object once.
#include "ir/build.h"
#include "ir/inventory.h"
#include "passes/lower/lower.h"
#include "passes/lower/updates.h"

typedef LIST(IrField *) FieldList;

typedef struct {
    Pass *pass;
    Arena *arena;
    Map old_fields; // the FieldList that each changed record had
    Map is_unit;
    Map wrappers; // for a union with several units, the member that holds them
    Map accessors;
} Layout;

// The part of a bit-field that lies in one unit.
typedef struct {
    int width, in_unit, in_value;
} Overlap;

static const IrType *unsigned_of(int64_t size) {
    return ir_scalar(size == 1 ? IR_UCHAR : size == 2 ? IR_USHORT : size == 4 ? IR_UINT : IR_ULONG);
}

// Covers the bytes from `start` to `end` with aligned units that stay before `limit`.
static void add_units(Layout *layout, IrRecord *record, int64_t start, int64_t end, int64_t limit) {
    while (start < end) {
        int64_t size = 1;
        while (start + size < end && size < 8 && size < record->alignment &&
               start % (2 * size) == 0 && start + 2 * size <= limit)
            size *= 2;
        IrField *unit = NEW(layout->arena, IrField);
        *unit = (IrField){.name = "bits",
                          .type = unsigned_of(size),
                          .bit_offset = 8 * start,
                          .bit_width = (int)(8 * size)};
        PUSH(layout->arena, record->fields, unit);
        map_put_address(layout->arena, &layout->is_unit, unit, unit);
        start += size;
    }
}

static int64_t end_byte(const IrField *field) {
    return (field->bit_offset + field->bit_width + 7) / 8;
}

// The members of a union all start at its first byte, so several units need a struct around them.
// That happens only in a packed union.
static void add_units_to_union(Layout *layout, IrRecord *record, int64_t end) {
    Arena *arena = layout->arena;
    IrRecord *units = NEW(arena, IrRecord);
    *units = (IrRecord){.name = arena_printf(arena, "%s_units", record->name),
                        .size = record->size,
                        .alignment = record->alignment,
                        .is_complete = true};
    add_units(layout, units, 0, end, record->size);
    IrField *member = units->fields.items[0];
    if (units->fields.count > 1) {
        member = NEW(arena, IrField);
        *member = (IrField){.name = "units", .type = ir_record_type(arena, units)};
        map_put_address(arena, &layout->wrappers, record, member);
    }
    PUSH(arena, record->fields, member);
}

static const IrRecord *holder_of_units(const Layout *layout, const IrRecord *record) {
    const IrField *wrapper = map_get_address(&layout->wrappers, record);
    return wrapper ? wrapper->type->record : record;
}

static IrExpr *unit_of(const Layout *layout, const IrExpr *object, IrField *unit) {
    IrField *wrapper = map_get_address(&layout->wrappers, object->type->record);
    IrExpr *copy = ir_copy_expr(layout->arena, object, NULL);
    return ir_member(layout->arena, wrapper ? ir_member(layout->arena, copy, wrapper) : copy, unit);
}

static void replace_bit_fields(Layout *layout, IrRecord *record) {
    FieldList *old = NEW(layout->arena, FieldList);
    bool has_bit_fields = false;
    FOR_EACH (IrField, field, record->fields) {
        PUSH(layout->arena, *old, field);
        has_bit_fields |= field->bit_width > 0;
    }
    if (!has_bit_fields)
        return;
    map_put_address(layout->arena, &layout->old_fields, record, old);
    record->fields.count = 0;
    int64_t start = -1, end = 0;
    FOR_EACH (IrField, field, *old) {
        if (field->bit_width) {
            start = start < 0 ? field->bit_offset / 8 : start;
            end = end > end_byte(field) ? end : end_byte(field);
            continue;
        }
        if (start >= 0 && !record->is_union) {
            add_units(layout, record, start, end, field->bit_offset / 8);
            start = -1;
        }
        PUSH(layout->arena, record->fields, field);
    }
    if (start >= 0 && record->is_union)
        add_units_to_union(layout, record, end);
    else if (start >= 0)
        add_units(layout, record, start, end, record->size);
}

static bool overlaps(const Layout *layout, const IrField *unit, const IrField *field,
                     Overlap *overlap) {
    int64_t start = unit->bit_offset > field->bit_offset ? unit->bit_offset : field->bit_offset;
    int64_t unit_end = unit->bit_offset + unit->bit_width;
    int64_t end = field->bit_offset + field->bit_width;
    *overlap = (Overlap){(int)((end < unit_end ? end : unit_end) - start),
                         (int)(start - unit->bit_offset), (int)(start - field->bit_offset)};
    return overlap->width > 0 && map_get_address(&layout->is_unit, unit);
}

static size_t unit_count(const Layout *layout, const IrRecord *record, const IrField *field) {
    size_t count = 0;
    Overlap overlap;
    FOR_EACH (IrField, unit, holder_of_units(layout, record)->fields)
        count += overlaps(layout, unit, field, &overlap);
    return count;
}

static const IrType *word_for(const IrField *field) {
    return ir_scalar(ir_size_of(field->type) == 8 ? IR_ULONG : IR_UINT);
}

static IrExpr *shifted(Arena *arena, IrExpr *value, IrOp op, int count) {
    return count ? ir_binary(arena, op, value, ir_integer(arena, ir_scalar(IR_INT), count)) : value;
}

static uint64_t mask_of(int width) { return ~(uint64_t)0 >> (64 - width); }

static IrExpr *masked(Arena *arena, IrExpr *value, uint64_t mask) {
    bool is_wide = value->type->kind == IR_ULONG;
    mask = is_wide ? mask : (uint32_t)mask;
    IrExpr *literal = ir_integer(arena, value->type, (int64_t)mask);
    literal->text = arena_printf(arena, "0x%lx%s", mask, is_wide ? "UL" : "u");
    return ir_binary(arena, IR_OP_AND, value, literal);
}

static IrExpr *either(Arena *arena, IrExpr *first, IrExpr *second) {
    return first ? ir_binary(arena, IR_OP_OR, first, second) : second;
}

// Evaluates `object` once for each unit.
static IrExpr *extract(Layout *layout, const IrExpr *object, const IrField *field) {
    Arena *arena = layout->arena;
    const IrType *word = word_for(field);
    IrExpr *value = NULL;
    Overlap overlap;
    FOR_EACH (IrField, unit, holder_of_units(layout, object->type->record)->fields) {
        if (!overlaps(layout, unit, field, &overlap))
            continue;
        IrExpr *bits = unit_of(layout, object, unit);
        bits = shifted(arena, ir_convert(arena, word_for(unit), bits), IR_OP_SHR, overlap.in_unit);
        bits = ir_convert(arena, word, masked(arena, bits, mask_of(overlap.width)));
        value = either(arena, value, shifted(arena, bits, IR_OP_SHL, overlap.in_value));
    }
    if (ir_is_signed(field->type)) {
        int unused = (int)(8 * ir_size_of(word)) - field->bit_width;
        const IrType *signed_word = ir_scalar(word->kind == IR_ULONG ? IR_LONG : IR_INT);
        value = ir_cast(arena, signed_word, shifted(arena, value, IR_OP_SHL, unused));
        value = shifted(arena, value, IR_OP_SHR, unused);
    }
    return ir_convert(arena, field->type, value);
}

// The bits that `value` gives a unit.
static IrExpr *deposit(Arena *arena, IrExpr *value, const IrField *unit, const IrField *field,
                       Overlap overlap) {
    value = shifted(arena, ir_convert(arena, word_for(field), value), IR_OP_SHR, overlap.in_value);
    value = masked(arena, ir_convert(arena, word_for(unit), value), mask_of(overlap.width));
    return shifted(arena, value, IR_OP_SHL, overlap.in_unit);
}

static void add_stores(Layout *layout, IrStmt *body, const IrExpr *object, const IrField *field,
                       IrVar *value) {
    Arena *arena = layout->arena;
    Overlap overlap;
    FOR_EACH (IrField, unit, holder_of_units(layout, object->type->record)->fields) {
        if (!overlaps(layout, unit, field, &overlap))
            continue;
        IrExpr *target = unit_of(layout, object, unit);
        IrExpr *old = ir_convert(arena, word_for(unit), ir_copy_expr(arena, target, NULL));
        IrExpr *bits =
            either(arena, masked(arena, old, ~(mask_of(overlap.width) << overlap.in_unit)),
                   deposit(arena, ir_var(arena, value), unit, field, overlap));
        ir_append(arena, body,
                  ir_new_stmt(arena, IR_EXPR,
                              ir_assign(arena, target, ir_convert(arena, unit->type, bits))));
    }
}

static const IrType *object_type(Arena *arena, const IrExpr *member) {
    const IrExpr *object = member->operands.items[0];
    return ir_access_type(arena, object->type, object);
}

// Returns the function for `verb` and these types. A new one has no parameters yet.
static IrFunction *accessor(Layout *layout, const IrExpr *member, const char *verb,
                            const IrType *operand) {
    Arena *arena = layout->arena;
    const IrType *object = object_type(arena, member);
    const char *key = arena_printf(arena, "%p %s %d %d %d", (void *)member->field, verb,
                                   ir_is_unaligned(object), object->is_volatile, operand->kind);
    IrFunction *function = map_get(&layout->accessors, key);
    if (!function) {
        function = ir_new_function(
            arena, arena_printf(arena, "%s_%s_%s", object->record->name, verb, member->field->name),
            member->field->type);
        map_put(arena, &layout->accessors, key, function);
    }
    return function;
}

static IrExpr *read_field(Layout *layout, const IrExpr *member) {
    Arena *arena = layout->arena;
    IrExpr *object = member->operands.items[0];
    if (unit_count(layout, object->type->record, member->field) == 1)
        return extract(layout, object, member->field);
    IrFunction *getter = accessor(layout, member, "get", member->type);
    if (!getter->parameters.count) {
        IrVar *self = ir_add_parameter(arena, getter, "self", ir_unqualified(arena, object->type));
        ir_append(
            arena, getter->body,
            ir_new_stmt(arena, IR_RETURN, extract(layout, ir_var(arena, self), member->field)));
    }
    return ir_call(arena, getter, object, NULL);
}

// The type in which `field op= operand` is computed. A bit-field is promoted by its width, not by
// its declared type: one of 31 unsigned bits becomes a signed int.
static const IrType *computation_type(const IrField *field, IrOp op, const IrType *operand) {
    bool fits_int = field->bit_width < 32 || (field->bit_width == 32 && ir_is_signed(field->type));
    const IrType *promoted = fits_int                 ? ir_scalar(IR_INT)
                             : field->bit_width == 32 ? ir_scalar(IR_UINT)
                                                      : field->type;
    return op == IR_OP_SHL || op == IR_OP_SHR || operand->kind < promoted->kind ? promoted
                                                                                : operand;
}

static void define_writer(Layout *layout, IrFunction *writer, const IrExpr *member, IrOp op,
                          const IrType *operand_type, bool returns_old) {
    Arena *arena = layout->arena;
    const IrField *field = member->field;
    const IrType *pointer = ir_pointer(arena, object_type(arena, member), IR_SPACE_UNKNOWN);
    IrExpr *object =
        ir_deref(arena, ir_var(arena, ir_add_parameter(arena, writer, "self", pointer)));
    IrVar *value = ir_add_parameter(arena, writer, op ? "operand" : "value", operand_type);
    IrVar *old = ir_new_temporary(arena, "old", field->type);
    if (op) {
        const IrType *type = computation_type(field, op, operand_type);
        IrExpr *result = ir_binary(arena, op, ir_convert(arena, type, ir_var(arena, old)),
                                   ir_convert(arena, type, ir_var(arena, value)));
        value = ir_new_temporary(arena, "value", field->type);
        ir_append(arena, writer->body, ir_decl(arena, old, extract(layout, object, field)));
        ir_append(arena, writer->body,
                  ir_decl(arena, value, ir_convert(arena, field->type, result)));
    }
    add_stores(layout, writer->body, object, field, value);
    ir_append(arena, writer->body,
              ir_new_stmt(arena, IR_RETURN,
                          returns_old ? ir_var(arena, old) : extract(layout, object, field)));
}

static IrExpr *write_field(Layout *layout, const IrExpr *expr) {
    static const char *const verbs[] = {[IR_OP_NONE] = "set",
                                        [IR_OP_ADD] = "add_to",
                                        [IR_OP_SUB] = "subtract_from",
                                        [IR_OP_MUL] = "multiply",
                                        [IR_OP_DIV] = "divide",
                                        [IR_OP_REM] = "modulo",
                                        [IR_OP_SHL] = "shift_left",
                                        [IR_OP_SHR] = "shift_right",
                                        [IR_OP_AND] = "and",
                                        [IR_OP_OR] = "or",
                                        [IR_OP_XOR] = "xor",
                                        [IR_OP_PRE_INC] = "add_to",
                                        [IR_OP_PRE_DEC] = "subtract_from",
                                        [IR_OP_POST_INC] = "fetch_add",
                                        [IR_OP_POST_DEC] = "fetch_subtract"};
    Arena *arena = layout->arena;
    const IrExpr *member = expr->operands.items[0];
    bool is_step = expr->kind == IR_UNARY;
    IrExpr *operand = is_step ? ir_integer(arena, ir_scalar(IR_INT), 1) : expr->operands.items[1];
    bool increments = expr->op == IR_OP_PRE_INC || expr->op == IR_OP_POST_INC;
    IrOp op = !is_step ? expr->op : increments ? IR_OP_ADD : IR_OP_SUB;
    const IrType *type = op ? ir_unqualified(arena, operand->type) : member->field->type;
    IrFunction *writer = accessor(layout, member, verbs[expr->op], type);
    if (!writer->parameters.count)
        define_writer(layout, writer, member, op, type, expr->op >= IR_OP_POST_INC);
    return ir_call(arena, writer, ir_address(arena, member->operands.items[0]),
                   ir_convert(arena, type, operand));
}

// The value of one new field in a list of the old ones, or NULL if the list does not give it.
static IrExpr *listed_value(Layout *layout, const IrExpr *list, const FieldList *old,
                            const IrField *wanted) {
    Arena *arena = layout->arena;
    IrExpr *bits = NULL;
    Overlap overlap;
    FOR_EACH (IrExpr, element, list->operands) {
        const IrField *field = list->field ? list->field : old->items[element_index];
        if (field == wanted)
            return element;
        if (!overlaps(layout, wanted, field, &overlap))
            continue;
        bits = either(arena, bits,
                      deposit(arena, ir_copy_expr(arena, element, NULL), wanted, field, overlap));
    }
    return bits ? ir_convert(arena, wanted->type, bits) : NULL;
}

static IrExpr *listed_units(Layout *layout, const IrExpr *list, const FieldList *old,
                            const IrField *wrapper) {
    IrExpr *units = ir_zero(layout->arena, wrapper->type);
    FOR_EACH (IrField, unit, wrapper->type->record->fields) {
        IrExpr *value = listed_value(layout, list, old, unit);
        if (value)
            PUSH(layout->arena, units->operands, value);
    }
    return units->operands.count ? units : NULL;
}

static void rewrite_list(Layout *layout, IrExpr *list, const FieldList *old) {
    const IrRecord *record = list->type->record;
    IrExprList values = {0};
    IrField *chosen = NULL;
    IrField *wrapper = map_get_address(&layout->wrappers, record);
    FOR_EACH (IrField, field, record->fields) {
        IrExpr *value = field == wrapper ? listed_units(layout, list, old, wrapper)
                                         : listed_value(layout, list, old, field);
        if (record->is_union && (!value || chosen))
            continue;
        PUSH(layout->arena, values, value ? value : ir_zero(layout->arena, field->type));
        chosen = record->is_union ? field : NULL;
    }
    list->operands = values;
    list->field = chosen;
}

static bool is_bit_field(const Layout *layout, const IrExpr *expr) {
    return expr->kind == IR_MEMBER && expr->field->bit_width &&
           !map_get_address(&layout->is_unit, expr->field);
}

static void rewrite_write(IrExpr *expr, void *context) {
    bool writes = ir_is_update(expr);
    if (writes && is_bit_field(context, expr->operands.items[0]))
        *expr = *write_field(context, expr);
}

static void rewrite_read(IrExpr *expr, void *context) {
    Layout *layout = context;
    const FieldList *old = map_get_address(&layout->old_fields, expr->type->record);
    if (is_bit_field(layout, expr))
        *expr = *read_field(layout, expr);
    else if (expr->kind == IR_LIST && old)
        rewrite_list(layout, expr, old);
}

void lower_layout(Pass *pass) {
    Layout layout = {.pass = pass, .arena = pass->arena};
    IrInventory inventory = ir_inventory(pass->module);
    FOR_EACH (IrRecord, record, inventory.records)
        replace_bit_fields(&layout, record);
    FOR_EACH (IrFunction, function, inventory.functions) {
        ir_walk_stmt(function->body, &(IrVisitor){rewrite_write, NULL, &layout});
        ir_walk_stmt(function->body, &(IrVisitor){rewrite_read, NULL, &layout});
    }
    FOR_EACH (IrVar, var, inventory.variables)
        ir_walk_expr(var->init, &(IrVisitor){rewrite_read, NULL, &layout});
}
