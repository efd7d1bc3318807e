// The end of a translated file, which tells the runtime the address of each stub and host copy.
#include "frontend/host/editor.h"

#include "support/strings.h"

#include <string.h>

// The two sides of __CUDA_ARCH__ may instantiate a template differently. A kernel whose lambda the
// host compiler never meets is never launched either.
static const char *condition_for(Arena *arena, const char *name) {
    StringList locals = {0};
    Tokens tokens = tokenize(arena, name, strlen(name));
    for (const Token *token = tokens.first; token < tokens.end; token++)
        if (starts_with(token->text, LOCAL_TYPE_PREFIX))
            strings_add_once(arena, &locals, token->text);
    return locals.count ? arena_printf(arena, "C2CL_IF_MET(%s) ", join(arena, locals)) : "";
}

static void add_kernel(HostEditor *editor, Text *text, const IrFunction *kernel, size_t index) {
    CXCursor cursor = *(const CXCursor *)kernel->origin;
    const char *name = spell_function(editor, cursor);
    const char *types = spell_parameter_types(editor, clang_getCursorType(cursor));
    if (name && types)
        text_printf(text, "    %sc2cl::register_kernel<%s>(c2cl_module, %zu, %s);\n",
                    condition_for(editor->arena, name), types, index,
                    stub_address(editor->arena, cursor, name));
    else
        diagnose_error(editor->unit->diagnostics, DIAG_UNNAMEABLE_INSTANCE, kernel->location,
                       "'%s' or a type that it uses is private, unnamed or hidden by a namesake",
                       kernel->source_name);
}

// Its host side would be bound in no fixed order with the static constructors that may use it.
static bool is_managed_instance(Arena *arena, const IrVar *variable) {
    const CXCursor *cursor = variable->origin;
    return variable->has_host_copy && is_managed(arena, *cursor) &&
           query_written_arguments(arena, *cursor).count;
}

static void add_variable(HostEditor *editor, Text *text, const IrVar *variable) {
    const char *name = host_copy_name(editor, *(const CXCursor *)variable->origin);
    if (!name) {
        cannot_edit(editor, variable->location, "this device variable");
        return;
    }
    text_add(text, "    c2cl::register_variable(c2cl_module, ");
    text_add_c_string(text, variable->key, strlen(variable->key));
    text_printf(text, ", %s);\n", name);
}

// By the end of the file, a macro may have taken the name of a kernel or a type.
static const char *without_macros(const HostEditor *editor, const char *code) {
    Text text = {.arena = editor->arena};
    Map seen = {0};
    Tokens tokens = tokenize(editor->arena, code, strlen(code));
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (!map_get(&editor->macros, token->text) || map_get(&seen, token->text))
            continue;
        map_put(editor->arena, &seen, token->text, token);
        text_printf(&text, "%s\n#undef %s", text.length ? "" : "\n", token->text);
    }
    text_add(&text, code);
    return text_string(&text);
}

// Gives the text the main file's kind of line end.
static const char *with_line_ends(Arena *arena, const char *text, const char *original) {
    const char *end = strchr(original, '\n');
    if (!end || end == original || end[-1] != '\r')
        return text;
    Text result = {.arena = arena};
    for (; *text; text++)
        text_add_bytes(&result, *text == '\n' ? "\r\n" : text, *text == '\n' ? 2 : 1);
    return text_string(&result);
}

const char *registration_trailer(HostEditor *editor, const IrModule *module, const char *symbol) {
    Arena *arena = editor->arena;
    Text calls = {.arena = arena}, text = {.arena = arena};
    FOR_EACH (IrFunction, kernel, module->kernels)
        add_kernel(editor, &calls, kernel, kernel_index);
    FOR_EACH (IrVar, variable, module->variables)
        if (is_managed_instance(arena, variable))
            diagnose_error(editor->unit->diagnostics, DIAG_MANAGED_TEMPLATE, variable->location,
                           "this __managed__ variable is a template");
        else if (variable->has_host_copy && variable->is_defined_here)
            add_variable(editor, &calls, variable);
    if (!calls.length)
        return "";
    const char *body = arena_printf(arena, "    const C2clModule &c2cl_module = %s;\n%s", symbol,
                                    text_string(&calls));
    // The blank line ends a last line that lacks its line end, or that ends in a backslash.
    text_printf(&text,
                "\n\n// Added by cuda2cl: ties this file's kernels and device variables to its .cl "
                "file.\nextern \"C\" const C2clModule %s;\n",
                symbol);
    if (editor->code->needs_cxx14) {
        Text aliases = {.arena = arena};
        FOR_EACH (const char, type, editor->local_types)
            text_printf(&aliases, "    using " LOCAL_TYPE_PREFIX "%zu = typename %s::type;\n",
                        type_index + 1, type);
        text_printf(&text,
                    "namespace {\nstruct C2clRegistration {\n"
                    "template <int c2cl_now> static void c2cl_run() {\n%s%s}\n};\n} // namespace\n",
                    text_string(&aliases), body);
        body = "    c2cl::Later<C2clRegistration>::c2cl_run();\n";
    }
    // The priority puts it ahead of static constructors, which may launch kernels.
    text_printf(&text, "__attribute__((constructor(200))) static void c2cl_register() {\n%s}\n",
                body);
    const char *checks = compiler_checks(editor, module);
    if (*checks)
        text_printf(&text,
                    "\n// The kernels were translated for a compiler that passes these tests.\n%s",
                    checks);
    return with_line_ends(arena, without_macros(editor, text_string(&text)),
                          editor->code->files.items[0]->original);
}
