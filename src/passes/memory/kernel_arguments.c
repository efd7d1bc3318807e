// A kernel's parameter cannot be a bool, a pointer to pointers, or a record that holds either a
// bool or a pointer. Each of these gets a stand-in with the same bytes, and the body starts by
// declaring the original from it. So does a record aligned to more than 8 bytes: PoCL passes one at
// the wrong place.
//
// Each thread has its own copy of a parameter, but PoCL gives all work-items of a group one copy of
// a record. So a kernel that may change one copies it first.
#include "ir/build.h"
#include "passes/analysis/escapes.h"
#include "passes/memory/memory.h"
#include "passes/memory/restrict.h"

enum { MAX_PARAMETER_ALIGNMENT = 8 };

typedef struct {
    Arena *arena;
    Escapes escapes;
    Map stand_ins; // the record of words for each record
} Lowering;

static bool is_legal_value(const IrType *type) {
    type = ir_innermost(type);
    if (type->kind == IR_RECORD)
        FOR_EACH (IrField, field, type->record->fields)
            if (!is_legal_value(field->type))
                return false;
    return type->kind != IR_BOOL && type->kind != IR_POINTER;
}

static bool is_over_aligned(const IrType *type) {
    return type->record && !type->record->is_vector &&
           type->record->alignment > MAX_PARAMETER_ALIGNMENT;
}

static const IrType *record_of_words(Lowering *lowering, const IrRecord *record) {
    static const IrTypeKind words[] = {
        [1] = IR_UCHAR, [2] = IR_USHORT, [4] = IR_UINT, [8] = IR_ULONG};
    Arena *arena = lowering->arena;
    const IrType *type = map_get_address(&lowering->stand_ins, record);
    if (type)
        return type;
    int64_t word_size =
        record->alignment < MAX_PARAMETER_ALIGNMENT ? record->alignment : MAX_PARAMETER_ALIGNMENT;
    IrField *field = NEW(arena, IrField);
    field->name = "words";
    field->type = ir_array(arena, ir_scalar(words[word_size]), record->size / word_size);
    IrRecord *bits = NEW(arena, IrRecord);
    *bits = (IrRecord){.name = arena_printf(arena, "%s_bits", record->name),
                       .size = record->size,
                       .alignment = word_size,
                       .is_complete = true,
                       .may_alias = true};
    PUSH(arena, bits->fields, field);
    type = ir_record_type(arena, bits);
    map_put_address(arena, &lowering->stand_ins, record, type);
    return type;
}

// NULL where the parameter can stay.
static const IrType *stand_in_type(Lowering *lowering, const IrFunction *kernel,
                                   const IrVar *parameter) {
    const IrType *type = parameter->type;
    if (type->kind == IR_POINTER)
        return ir_innermost(type->element)->kind == IR_POINTER
                   ? ir_pointer(lowering->arena, ir_scalar(IR_VOID), type->space)
                   : NULL;
    if (is_legal_value(type) && !is_over_aligned(type))
        return type->record && fate_of_variable(&lowering->escapes, kernel->body, parameter)
                   ? ir_unqualified(lowering->arena, type)
                   : NULL;
    return type->kind == IR_BOOL ? ir_scalar(IR_UCHAR) : record_of_words(lowering, type->record);
}

static IrExpr *viewed_as(Arena *arena, IrVar *var, const IrType *type) {
    IrExpr *address = ir_address(arena, ir_var(arena, var));
    address->type = ir_pointer(arena, var->type, IR_SPACE_PRIVATE);
    return ir_deref(arena, ir_convert(arena, ir_pointer(arena, type, IR_SPACE_PRIVATE), address));
}

static void declare_original(Arena *arena, IrStmt *prologue, IrVar *original, IrVar *stand_in) {
    IrStmt *declaration = ir_decl(arena, original, NULL);
    ir_append(arena, prologue, declaration);
    if (is_over_aligned(original->type)) {
        IrExpr *copy =
            ir_assign(arena, viewed_as(arena, original, stand_in->type), ir_var(arena, stand_in));
        ir_append(arena, prologue, ir_new_stmt(arena, IR_EXPR, copy));
    } else if (original->type->record != stand_in->type->record) {
        declaration->value = viewed_as(arena, stand_in, original->type);
    } else {
        declaration->value = ir_convert(arena, original->type, ir_var(arena, stand_in));
    }
}

static void legalise_parameters(Lowering *lowering, IrFunction *kernel) {
    Arena *arena = lowering->arena;
    IrStmt *prologue = ir_block(arena, NULL);
    FOR_EACH (IrVar, parameter, kernel->parameters) {
        const IrType *type = stand_in_type(lowering, kernel, parameter);
        if (!type)
            continue;
        IrVar *stand_in = ir_new_temporary(
            arena, arena_printf(arena, "%s_arg", parameter->name ? parameter->name : ""), type);
        stand_in->comments = parameter->comments;
        kernel->parameters.items[parameter_index] = stand_in;
        declare_original(arena, prologue, parameter, stand_in);
    }
    if (prologue->statements.count && kernel->body->statements.count)
        kernel->body->statements.items[0]->shares_line = false;
    FOR_EACH (IrStmt, stmt, prologue->statements)
        ir_insert(arena, kernel->body, stmt_index, stmt);
}

void lower_kernel_arguments(Pass *pass) {
    Lowering lowering = {.arena = pass->arena, .escapes = {.arena = pass->arena}};
    FOR_EACH (IrFunction, kernel, pass->module->kernels) {
        analyse_kernel_memory(pass->arena, kernel);
        FOR_EACH (IrFunction, form, kernel->forms)
            legalise_parameters(&lowering, form);
    }
}
