// Writes a module's tables as C.
#include "emit/emit.h"

#include "emit/describe.h"
#include "support/text.h"

#include <assert.h>
#include <string.h>

enum { BYTES_PER_LINE = 24 };

typedef struct {
    unsigned bit;
    const char *name;
} Flag;

#define FLAG(name)                                                                                 \
    { C2CL_##name, "C2CL_" #name }

static const Flag parameter_flags[] = {FLAG(WRITTEN), FLAG(MAY_RESTRICT), FLAG(ONLY_SUMMED), {0}};
static const Flag needs[] = {FLAG(NEEDS_PTX),
                             FLAG(NEEDS_FP64),
                             FLAG(NEEDS_INT64_ATOMICS),
                             FLAG(NEEDS_INT64_EXTENDED_ATOMICS),
                             FLAG(NEEDS_SUB_GROUPS),
                             FLAG(NEEDS_TENSOR_CORES),
                             {0}};
static const Flag form_flags[] = {FLAG(SCHEDULED),
                                  FLAG(TAGS_POINTERS),
                                  FLAG(CALLEES_READ_BLOCK),
                                  FLAG(HAS_HIDDEN_PTX),
                                  FLAG(HAS_STACK),
                                  FLAG(HAS_SOFT_DOUBLES),
                                  FLAG(IGNORES_LOG),
                                  FLAG(HAS_SCRATCH),
                                  FLAG(HAS_SOFT_DIVISION),
                                  FLAG(STORES_BESIDE_ATOMICS),
                                  FLAG(SAMPLES),
                                  FLAG(ORDERS_LONGS),
                                  FLAG(ALIGNS_VARIABLES),
                                  {0}};
static const Flag kernel_flags[] = {FLAG(INDEPENDENT_THREADS),
                                    FLAG(SYSTEM_ATOMICS),
                                    FLAG(MAY_WAIT),
                                    FLAG(FOLLOWS_POINTERS),
                                    FLAG(FOLDS),
                                    FLAG(IGNORES_ADDRESSES),
                                    {0}};
static const Flag module_flags[] = {FLAG(FLUSH_DENORMALS),   FLAG(ROUGH_DIVIDE_SQRT),
                                    FLAG(HAS_SOFT_SOURCE),   FLAG(HAS_DIVISION_SOURCE),
                                    FLAG(HAS_FOLDED_SOURCE), {0}};

static const char *spell_flags(Arena *arena, const Flag *flag, unsigned bits) {
    Text text = {.arena = arena};
    for (; flag->bit; bits &= ~flag++->bit)
        if (bits & flag->bit)
            text_printf(&text, "%s%s", text.length ? " | " : "", flag->name);
    assert(!bits);
    return text.length ? text.bytes : "0";
}

static const char *quoted(Arena *arena, const char *string) {
    if (!string)
        return "NULL";
    Text text = {.arena = arena};
    text_add_c_string(&text, string, strlen(string));
    return text.bytes;
}

// Returns the array's name. C has no empty arrays.
static const char *add_array(Text *out, const char *type, const char *owner, const char *name,
                             const Text *entries) {
    if (!entries->length)
        return "NULL";
    name = arena_printf(out->arena, "%s_%s", owner, name);
    text_printf(out, "static const %s %s[] = {\n%s};\n", type, name, entries->bytes);
    return name;
}

static void add_parameter(Text *out, const C2clParameter *parameter) {
    static const char *const passings[] = {"VALUE", "BUFFER", "VARIABLE", "DYNAMIC_SHARED",
                                           "LOG",   "HEAP",   "GRID",     "LAUNCHES"};
    Arena *arena = out->arena;
    unsigned alignment = parameter->flags / C2CL_ALIGNED_TO(1);
    text_printf(out, "    {C2CL_%s, %s, %zu, %s, %s},\n", passings[parameter->passing],
                quoted(arena, parameter->name), parameter->size, quoted(arena, parameter->layout),
                alignment ? arena_printf(arena, "C2CL_ALIGNED_TO(%u)", alignment)
                          : spell_flags(arena, parameter_flags, parameter->flags));
}

static void add_kernel(Text *out, Text *entries, const C2clKernel *kernel, const char *name) {
    Arena *arena = out->arena;
    Text forms = {.arena = arena}, parameters = {.arena = arena};
    for (const C2clForm *form = kernel->forms; form < kernel->forms + kernel->form_count; form++)
        text_printf(&forms, "    {%s, %s, %s, %s},\n", quoted(arena, form->name),
                    spell_flags(arena, needs, form->needs),
                    spell_flags(arena, needs, form->only_without),
                    spell_flags(arena, form_flags, form->flags));
    for (int i = 0; i < kernel->parameter_count; i++)
        add_parameter(&parameters, &kernel->parameters[i]);
    text_printf(entries, "    {%s, %s, %s, %d,\n", quoted(arena, kernel->cuda_name),
                quoted(arena, kernel->mangled_name), quoted(arena, kernel->file), kernel->line);
    text_printf(entries, "     %s, %d, %s,\n", add_array(out, "C2clForm", name, "forms", &forms),
                kernel->form_count, quoted(arena, kernel->obstacle));
    text_printf(entries, "     %s, %d, %d, %d, %zu, %s},\n",
                add_array(out, "C2clParameter", name, "parameters", &parameters),
                kernel->parameter_count, kernel->max_threads, kernel->min_blocks,
                kernel->static_shared_size, spell_flags(arena, kernel_flags, kernel->flags));
}

static const char *add_first_value(Text *out, const C2clVariable *variable, const char *name) {
    size_t length = variable->first_value_size;
    if (!length)
        return quoted(out->arena, variable->first_value);
    text_printf(out, "static const char %s_value[] =", name);
    for (size_t i = 0; i < length; i += BYTES_PER_LINE) {
        text_add(out, "\n    ");
        text_add_c_string(out, variable->first_value + i,
                          length - i < BYTES_PER_LINE ? length - i : BYTES_PER_LINE);
    }
    text_add(out, ";\n");
    return arena_printf(out->arena, "%s_value", name);
}

static void add_variable(Text *out, Text *entries, const C2clVariable *variable, const char *name) {
    Arena *arena = out->arena;
    Text pointers = {.arena = arena};
    for (int i = 0; i < variable->relocation_count; i++) {
        const C2clRelocation *relocation = &variable->relocations[i];
        text_printf(&pointers, "    {%zu, %s, %td},\n", relocation->offset,
                    quoted(arena, relocation->target), relocation->addend);
    }
    const char *value = add_first_value(out, variable, name);
    text_printf(entries, "    {%s, %zu, %s, %zu, %s, %d},\n", quoted(arena, variable->key),
                variable->size, value, variable->first_value_size,
                add_array(out, "C2clRelocation", name, "pointers", &pointers),
                variable->relocation_count);
}

static const char *add_source(Text *out, const char *source, const char *symbol, const char *kind) {
    if (!source)
        return "NULL";
    text_printf(out, "\nstatic const char %s_%s_source[] =", symbol, kind);
    for (size_t length; *source; source += length) {
        length = strcspn(source, "\n");
        length += source[length] != '\0';
        text_add(out, "\n    ");
        text_add_c_string(out, source, length);
    }
    text_add(out, ";\n");
    return arena_printf(out->arena, "%s_%s_source", symbol, kind);
}

const char *emit_descriptor(Arena *arena, C2clModule about, const char *symbol) {
    about.flags |= about.soft_source ? C2CL_HAS_SOFT_SOURCE : 0;
    about.flags |= about.folded_source ? C2CL_HAS_FOLDED_SOURCE : 0;
    about.flags |= about.division_source ? C2CL_HAS_DIVISION_SOURCE : 0;
    Text out = {.arena = arena}, kernels = {.arena = arena}, variables = {.arena = arena};
    text_add(&out, "#include <cuda2cl/module.h>\n\n");
    for (int i = 0; i < about.kernel_count; i++)
        add_kernel(&out, &kernels, &about.kernels[i],
                   arena_printf(arena, "%s_kernel%d", symbol, i));
    const char *kernel_array = add_array(&out, "C2clKernel", symbol, "kernels", &kernels);
    for (int i = 0; i < about.variable_count; i++)
        add_variable(&out, &variables, &about.variables[i],
                     arena_printf(arena, "%s_variable%d", symbol, i));
    const char *variable_array = add_array(&out, "C2clVariable", symbol, "variables", &variables);
    unsigned capability = about.flags / C2CL_FOR_CAPABILITY(1);
    const char *flags = spell_flags(arena, module_flags, about.flags % C2CL_FOR_CAPABILITY(1));
    if (capability)
        flags = arena_printf(arena, "%s | C2CL_FOR_CAPABILITY(%u)", flags, capability);
    const char *soft_source = add_source(&out, about.soft_source, symbol, "soft");
    const char *folded_source = add_source(&out, about.folded_source, symbol, "folded");
    const char *division_source = add_source(&out, about.division_source, symbol, "division");
    // Another library may have a file of the same name.
    text_printf(&out,
                "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                "extern const char %s_source[] __attribute__((visibility(\"hidden\")));\n"
                "extern const C2clModule %s __attribute__((visibility(\"hidden\")));\n"
                "#ifdef __cplusplus\n}\n#endif\n\n",
                symbol, symbol);
    text_printf(&out,
                "const C2clModule %s = {\n    C2CL_MODULE_VERSION, %s, %s_source, %#llxULL,\n"
                "    %s, %d, %s, %d, %s, %s, %s, %s};\n",
                symbol, quoted(arena, about.file), symbol, about.source_hash, kernel_array,
                about.kernel_count, variable_array, about.variable_count, flags, soft_source,
                folded_source, division_source);
    return out.bytes;
}
