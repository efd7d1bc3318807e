// Fills the tables of cuda2cl/module.h, which tell the runtime how to launch a file's kernels.
#include "emit/describe.h"

#include "ir/build.h"
#include "ir/image.h"
#include "ir/walk.h"
#include "support/text.h"

#include <cuda2cl/runtime/images.h>
#include <string.h>

enum { MAX_LAYOUT_LENGTH = 4096 };

_Static_assert((int)IR_PASS_LAUNCHES == C2CL_LAUNCHES, "IrPassing is in the order of C2clPassing");
_Static_assert((int)NEEDS_TENSOR_CORES == C2CL_NEEDS_TENSOR_CORES, "the needs have the same bits");

// A layout string, with the run of equal letters that is still growing.
typedef struct {
    Text text;
    char letter;
    int64_t count;
} Layout;

static void add_letters(Layout *layout, char letter, int64_t count) {
    if (count <= 0)
        return;
    if (letter != layout->letter && layout->count) {
        if (layout->count > 1)
            text_printf(&layout->text, "%ld", layout->count);
        text_add_bytes(&layout->text, &layout->letter, 1);
        layout->count = 0;
    }
    layout->letter = letter;
    layout->count += count;
}

// The letter of a type that counts as one scalar, else 0.
static char letter_of(const IrType *type) {
    static const char letters[] = {
        [IR_VOID] = 'B',    [IR_BOOL] = 'B',   [IR_CHAR] = 'b',  [IR_UCHAR] = 'B',
        [IR_SHORT] = 'h',   [IR_USHORT] = 'H', [IR_INT] = 'i',   [IR_UINT] = 'I',
        [IR_LONG] = 'q',    [IR_ULONG] = 'Q',  [IR_FLOAT] = 'f', [IR_DOUBLE] = 'd',
        [IR_POINTER] = 'P', [IR_ARRAY] = 0,    [IR_RECORD] = 0};
    if (type->kind != IR_RECORD)
        return letters[type->kind];
    return type->record->is_bfloat16 ? 'E' : type->record->is_half ? 'e' : 0;
}

static void add_layout(Layout *layout, const IrType *type) {
    const IrType *inner = ir_innermost(type);
    if (letter_of(inner)) {
        add_letters(layout, letter_of(inner), ir_size_of(type) / ir_size_of(inner));
    } else if (type->kind == IR_ARRAY) {
        for (int64_t i = 0; i < type->length && layout->text.length <= MAX_LAYOUT_LENGTH; i++)
            add_layout(layout, type->element);
    } else if (type->record->is_union) {
        add_letters(layout, '?', type->record->size);
    } else {
        int64_t end = 0;
        FOR_EACH (IrField, field, type->record->fields) {
            add_letters(layout, 'x', field->bit_offset / 8 - end);
            if (field->bit_width)
                add_letters(layout, '?', ir_size_of(field->type));
            else
                add_layout(layout, field->type);
            end = field->bit_offset / 8 + ir_size_of(field->type);
        }
        add_letters(layout, 'x', type->record->size - end);
    }
}

static const char *layout_string(Arena *arena, const IrType *type) {
    Layout layout = {.text = {.arena = arena}};
    add_layout(&layout, type);
    add_letters(&layout, '\0', 1);
    return layout.text.length > MAX_LAYOUT_LENGTH ? arena_printf(arena, "%ld?", ir_size_of(type))
                                                  : text_string(&layout.text);
}

static unsigned flag_if(bool is_set, unsigned flag) { return is_set ? flag : 0; }

static C2clParameter describe_parameter(Arena *arena, const IrKernelArgument *argument) {
    const IrType *type = argument->type;
    bool is_value = argument->passing == IR_PASS_VALUE;
    if (!is_value)
        type = ir_innermost(argument->passing == IR_PASS_BUFFER ? type->element : type);
    bool is_known = type->kind != IR_VOID && (!type->record || type->record->is_complete);
    const char *name = argument->variable ? argument->variable->key : argument->name;
    unsigned flags = flag_if(argument->is_written, C2CL_WRITTEN) |
                     flag_if(argument->may_restrict, C2CL_MAY_RESTRICT) |
                     flag_if(argument->is_only_summed, C2CL_ONLY_SUMMED);
    if (is_value && ir_align_of(type) != ir_size_of(type))
        flags |= C2CL_ALIGNED_TO((unsigned)ir_align_of(type));
    return (C2clParameter){(C2clPassing)argument->passing, name ? name : "",
                           is_known ? (size_t)ir_size_of(type) : 0,
                           is_known ? layout_string(arena, type) : "", flags};
}

static int64_t static_shared_size(const IrFunction *kernel) {
    int64_t size = 0;
    FOR_EACH (IrStmt, stmt, kernel->body->statements) {
        if (stmt->kind != IR_DECL || stmt->var->storage != IR_STORAGE_SHARED ||
            stmt->var->is_temporary)
            continue;
        int64_t alignment = ir_align_of(stmt->var->type);
        size = (size + alignment - 1) / alignment * alignment + ir_size_of(stmt->var->type);
    }
    return size;
}

static bool ignores_log(const IrFunction *form) {
    for (size_t i = 0; i < form->arguments.count; i++)
        if (form->arguments.items[i].passing == IR_PASS_LOG)
            return !ir_mentions(form->body, form->parameters.items[i]);
    return false;
}

static C2clForm describe_form(const IrFunction *form) {
    return (C2clForm){form->name, form->needs, form->only_without,
                      flag_if(form->is_scheduled, C2CL_SCHEDULED) |
                          flag_if(form->tags_pointers, C2CL_TAGS_POINTERS) |
                          flag_if(form->callees_read_block_index, C2CL_CALLEES_READ_BLOCK) |
                          flag_if(form->has_hidden_ptx, C2CL_HAS_HIDDEN_PTX) |
                          flag_if(form->has_soft_doubles, C2CL_HAS_SOFT_DOUBLES) |
                          flag_if(form->has_soft_division, C2CL_HAS_SOFT_DIVISION) |
                          flag_if(form->samples_textures, C2CL_SAMPLES) |
                          flag_if(form->stores_beside_atomics, C2CL_STORES_BESIDE_ATOMICS) |
                          flag_if(form->aligns_variables, C2CL_ALIGNS_VARIABLES) |
                          flag_if(form->orders_longs, C2CL_ORDERS_LONGS) |
                          flag_if(form->has_scratch, C2CL_HAS_SCRATCH) |
                          flag_if(form->has_stack, C2CL_HAS_STACK) |
                          flag_if(ignores_log(form), C2CL_IGNORES_LOG)};
}

static C2clKernel describe_kernel(Arena *arena, const IrFunction *kernel) {
    LIST(C2clForm) forms = {0};
    LIST(C2clParameter) parameters = {0};
    unsigned flags = flag_if(kernel->has_independent_threads, C2CL_INDEPENDENT_THREADS) |
                     flag_if(kernel->folded, C2CL_FOLDS) |
                     flag_if(kernel->may_wait, C2CL_MAY_WAIT) |
                     flag_if(kernel->follows_pointers, C2CL_FOLLOWS_POINTERS) |
                     flag_if(!kernel->sees_addresses, C2CL_IGNORES_ADDRESSES);
    FOR_EACH (IrFunction, form, kernel->forms) {
        PUSH(arena, forms, describe_form(form));
        flags |= flag_if(form->has_system_atomics, C2CL_SYSTEM_ATOMICS);
    }
    for (size_t i = 0; i < kernel->arguments.count; i++)
        PUSH(arena, parameters, describe_parameter(arena, &kernel->arguments.items[i]));
    return (C2clKernel){kernel->source_name,
                        kernel->mangled_name,
                        kernel->location.file,
                        (int)kernel->location.line,
                        forms.items,
                        (int)forms.count,
                        kernel->obstacle,
                        parameters.items,
                        (int)parameters.count,
                        kernel->max_threads,
                        kernel->min_blocks,
                        (size_t)static_shared_size(kernel),
                        flags};
}

// The zeros at the end are left out, and there may be gigabytes of them.
static size_t stored_length(const IrImage *image) {
    static const char zeros[4096];
    size_t length = image->size;
    while (length >= sizeof zeros &&
           !memcmp(image->bytes + length - sizeof zeros, zeros, sizeof zeros))
        length -= sizeof zeros;
    while (length && !image->bytes[length - 1])
        length--;
    return length;
}

static C2clVariable describe_variable(Arena *arena, const IrVar *var) {
    C2clVariable about = {.key = var->key, .size = (size_t)ir_size_of(var->type)};
    IrImage image = {0};
    bool is_all_zeros = var->init && var->init->kind == IR_LIST && !var->init->operands.count;
    if (!is_all_zeros && !(var->init && ir_image_of(arena, var, &image)))
        return about;
    about.first_value_size = stored_length(&image);
    about.first_value = about.first_value_size ? image.bytes : "";
    LIST(C2clRelocation) relocations = {0};
    for (size_t i = 0; i < image.relocations.count; i++) {
        const IrRelocation *found = &image.relocations.items[i];
        PUSH(arena, relocations,
             ((C2clRelocation){(size_t)found->offset, found->target->key, found->addend}));
    }
    about.relocations = relocations.items;
    about.relocation_count = (int)relocations.count;
    return about;
}

C2clModule describe_module(const IrModule *module, const char *opencl) {
    Arena *arena = module->arena;
    LIST(C2clKernel) kernels = {0};
    LIST(C2clVariable) variables = {0};
    FOR_EACH (IrFunction, kernel, module->kernels)
        PUSH(arena, kernels, describe_kernel(arena, kernel));
    FOR_EACH (IrVar, var, module->variables)
        PUSH(arena, variables, describe_variable(arena, var));
    // OpenCL has one switch for division and square root, and an exact result is always allowed.
    IrMath math = module->math;
    unsigned flags =
        C2CL_FOR_CAPABILITY((unsigned)module->architecture / 10) |
        flag_if(math.flushes_denormals, C2CL_FLUSH_DENORMALS) |
        flag_if(math.has_rough_division && math.has_rough_square_root, C2CL_ROUGH_DIVIDE_SQRT);
    return (C2clModule){C2CL_MODULE_VERSION,
                        module->source_path,
                        opencl,
                        c2cl_text_number(opencl),
                        kernels.items,
                        (int)kernels.count,
                        variables.items,
                        (int)variables.count,
                        flags,
                        NULL,
                        NULL,
                        NULL};
}
