// Writes the tables of cuda2cl/module.h, which tell the runtime how to launch a file's kernels.
#include "emit/emit.h"

#include "ir/build.h"
#include "ir/image.h"
#include "ir/walk.h"
#include "support/text.h"

#include <assert.h>
#include <string.h>

enum { BYTES_PER_LINE = 24, MAX_LAYOUT_LENGTH = 4096 };

static const char *quoted(Arena *arena, const char *string) {
    if (!string)
        return "NULL";
    Text text = {.arena = arena};
    text_add_c_string(&text, string, strlen(string));
    return text.bytes;
}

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

// Adds a flag to an expression that starts as "0".
static const char *with_flag(Arena *arena, const char *flags, bool is_set, const char *name) {
    if (!is_set)
        return flags;
    return equals(flags, "0") ? name : arena_printf(arena, "%s | %s", flags, name);
}

static void add_parameter(Text *out, const IrKernelArgument *argument) {
    static const char *const passings[] = {
        [IR_PASS_VALUE] = "C2CL_VALUE",       [IR_PASS_BUFFER] = "C2CL_BUFFER",
        [IR_PASS_VARIABLE] = "C2CL_VARIABLE", [IR_PASS_DYNAMIC_SHARED] = "C2CL_DYNAMIC_SHARED",
        [IR_PASS_LOG] = "C2CL_LOG",           [IR_PASS_HEAP] = "C2CL_HEAP"};
    Arena *arena = out->arena;
    const IrType *type = argument->type;
    if (argument->passing != IR_PASS_VALUE)
        type = ir_innermost(argument->passing == IR_PASS_BUFFER ? type->element : type);
    bool is_known = type->kind != IR_VOID && (!type->record || type->record->is_complete);
    const char *name = argument->variable ? argument->variable->key : argument->name;
    const char *flags = with_flag(arena, "0", argument->is_written, "C2CL_WRITTEN");
    text_printf(out, "    {%s, %s, %ld, %s, %s},\n", passings[argument->passing],
                quoted(arena, name ? name : ""), is_known ? ir_size_of(type) : 0,
                quoted(arena, is_known ? layout_string(arena, type) : ""),
                with_flag(arena, flags, argument->may_restrict, "C2CL_MAY_RESTRICT"));
}

static int64_t static_shared_size(const IrFunction *kernel) {
    int64_t size = 0;
    FOR_EACH (IrStmt, stmt, kernel->body->statements) {
        if (stmt->kind != IR_DECL || stmt->var->storage != IR_STORAGE_SHARED)
            continue;
        int64_t alignment = ir_align_of(stmt->var->type);
        size = (size + alignment - 1) / alignment * alignment + ir_size_of(stmt->var->type);
    }
    return size;
}

static const char *needs_text(Arena *arena, Needs needs) {
    static const struct {
        Needs bit;
        const char *name;
    } names[] = {{NEEDS_PTX, "C2CL_NEEDS_PTX"},
                 {NEEDS_FP64, "C2CL_NEEDS_FP64"},
                 {NEEDS_INT64_ATOMICS, "C2CL_NEEDS_INT64_ATOMICS"},
                 {NEEDS_INT64_EXTENDED_ATOMICS, "C2CL_NEEDS_INT64_EXTENDED_ATOMICS"},
                 {NEEDS_SUB_GROUPS, "C2CL_NEEDS_SUB_GROUPS"},
                 {NEEDS_TENSOR_CORES, "C2CL_NEEDS_TENSOR_CORES"}};
    const char *text = "0";
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        text = with_flag(arena, text, needs & names[i].bit, names[i].name);
        needs &= ~names[i].bit;
    }
    assert(!needs);
    return text;
}

static bool ignores_log(const IrFunction *form) {
    for (size_t i = 0; i < form->arguments.count; i++)
        if (form->arguments.items[i].passing == IR_PASS_LOG)
            return !ir_mentions(form->body, form->parameters.items[i]);
    return false;
}

static void add_forms(Text *out, const IrFunction *kernel, const char *table) {
    Arena *arena = out->arena;
    text_printf(out, "static const C2clForm %s[] = {\n", table);
    FOR_EACH (IrFunction, form, kernel->forms) {
        const char *flags = with_flag(arena, "0", form->is_scheduled, "C2CL_SCHEDULED");
        flags = with_flag(arena, flags, form->tags_private_pointers, "C2CL_TAGS_POINTERS");
        flags = with_flag(arena, flags, form->callees_read_block_index, "C2CL_CALLEES_READ_BLOCK");
        flags = with_flag(arena, flags, form->has_hidden_ptx, "C2CL_HAS_HIDDEN_PTX");
        flags = with_flag(arena, flags, ignores_log(form), "C2CL_IGNORES_LOG");
        text_printf(out, "    {%s, %s, %s, %s},\n", quoted(arena, form->name),
                    needs_text(arena, form->needs), needs_text(arena, form->only_without), flags);
    }
    text_add(out, "};\n");
}

static const char *kernel_flags(Arena *arena, const IrFunction *kernel) {
    bool has_system_atomics = false;
    FOR_EACH (IrFunction, form, kernel->forms)
        has_system_atomics |= form->has_system_atomics;
    const char *flags =
        with_flag(arena, "0", kernel->has_independent_threads, "C2CL_INDEPENDENT_THREADS");
    flags = with_flag(arena, flags, has_system_atomics, "C2CL_SYSTEM_ATOMICS");
    flags = with_flag(arena, flags, kernel->may_wait, "C2CL_MAY_WAIT");
    return with_flag(arena, flags, kernel->follows_pointers, "C2CL_FOLLOWS_POINTERS");
}

static void add_kernel(Text *out, Text *entries, IrFunction *kernel, const char *name) {
    Arena *arena = out->arena;
    const char *table = arena_printf(arena, "%s_parameters", name);
    const char *forms = arena_printf(arena, "%s_forms", name);
    add_forms(out, kernel, forms);
    if (kernel->arguments.count) {
        text_printf(out, "static const C2clParameter %s[] = {\n", table);
        for (size_t i = 0; i < kernel->arguments.count; i++)
            add_parameter(out, &kernel->arguments.items[i]);
        text_add(out, "};\n");
    }
    text_printf(entries, "    {%s, %s, %s, %u,\n", quoted(arena, kernel->source_name),
                quoted(arena, kernel->mangled_name), quoted(arena, kernel->location.file),
                kernel->location.line);
    text_printf(entries, "     %s, %zu, %s,\n", forms, kernel->forms.count,
                quoted(arena, kernel->obstacle));
    text_printf(entries, "     %s, %zu, %d, %d, %ld, %s},\n",
                kernel->arguments.count ? table : "NULL", kernel->arguments.count,
                kernel->max_threads, kernel->min_blocks, static_shared_size(kernel),
                kernel_flags(arena, kernel));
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

static void add_first_value(Text *out, const IrImage *image, size_t length, const char *name) {
    text_printf(out, "static const char %s_value[] =", name);
    for (size_t i = 0; i < length; i += BYTES_PER_LINE) {
        text_add(out, "\n    ");
        text_add_c_string(out, image->bytes + i,
                          length - i < BYTES_PER_LINE ? length - i : BYTES_PER_LINE);
    }
    text_add(out, ";\n");
}

static void add_relocations(Text *out, const IrImage *image, const char *name) {
    text_printf(out, "static const C2clRelocation %s_pointers[] = {\n", name);
    for (size_t i = 0; i < image->relocations.count; i++) {
        const IrRelocation *relocation = &image->relocations.items[i];
        text_printf(out, "    {%ld, %s, %ld},\n", relocation->offset,
                    quoted(out->arena, relocation->target->key), relocation->addend);
    }
    text_add(out, "};\n");
}

static void add_variable(Text *out, Text *entries, const IrVar *var, const char *name) {
    Arena *arena = out->arena;
    IrImage image = {0};
    bool is_all_zeros = var->init && var->init->kind == IR_LIST && !var->init->operands.count;
    bool has_value = is_all_zeros || (var->init && ir_image_of(arena, var, &image));
    size_t count = has_value ? image.relocations.count : 0;
    size_t length = has_value ? stored_length(&image) : 0;
    if (length)
        add_first_value(out, &image, length, name);
    if (count)
        add_relocations(out, &image, name);
    const char *value = length      ? arena_printf(arena, "%s_value", name)
                        : has_value ? "\"\""
                                    : "NULL";
    text_printf(entries, "    {%s, %ld, %s, %zu, %s, %zu},\n", quoted(arena, var->key),
                ir_size_of(var->type), value, length,
                count ? arena_printf(arena, "%s_pointers", name) : "NULL", count);
}

// Returns the array's name. C has no empty arrays.
static const char *add_array(Text *out, const char *type, const char *name, const Text *entries) {
    if (!entries->length)
        return "NULL";
    text_printf(out, "static const %s %s[] = {\n%s};\n", type, name, entries->bytes);
    return name;
}

static uint64_t fnv1a(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

// OpenCL has one switch for division and square root, and an exact result is always allowed.
static const char *math_flags(Arena *arena, IrMath math) {
    return with_flag(arena, with_flag(arena, "0", math.flushes_denormals, "C2CL_FLUSH_DENORMALS"),
                     math.has_rough_division && math.has_rough_square_root,
                     "C2CL_ROUGH_DIVIDE_SQRT");
}

const char *emit_descriptor(const IrModule *module, const char *symbol, const char *opencl) {
    Arena *arena = module->arena;
    Text out = {.arena = arena}, kernels = {.arena = arena}, variables = {.arena = arena};
    text_add(&out, "#include <cuda2cl/module.h>\n\n");
    FOR_EACH (IrFunction, kernel, module->kernels)
        add_kernel(&out, &kernels, kernel,
                   arena_printf(arena, "%s_kernel%zu", symbol, kernel_index));
    const char *kernel_array =
        add_array(&out, "C2clKernel", arena_printf(arena, "%s_kernels", symbol), &kernels);
    FOR_EACH (IrVar, var, module->variables)
        add_variable(&out, &variables, var,
                     arena_printf(arena, "%s_variable%zu", symbol, var_index));
    const char *variable_array =
        add_array(&out, "C2clVariable", arena_printf(arena, "%s_variables", symbol), &variables);
    // Another library may have a file of the same name.
    text_printf(&out,
                "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                "extern const char %s_source[] __attribute__((visibility(\"hidden\")));\n"
                "extern const C2clModule %s __attribute__((visibility(\"hidden\")));\n"
                "#ifdef __cplusplus\n}\n#endif\n\n",
                symbol, symbol);
    text_printf(&out,
                "const C2clModule %s = {\n    C2CL_MODULE_VERSION, %s, %s_source, %#lxULL,\n"
                "    %s, %zu, %s, %zu, %s};\n",
                symbol, quoted(arena, module->source_path), symbol, fnv1a(opencl), kernel_array,
                module->kernels.count, variable_array, module->variables.count,
                math_flags(arena, module->math));
    return out.bytes;
}
