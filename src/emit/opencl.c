// Puts a .cl file together: helpers, macros, types, tables and functions, in that order. The
// helpers come first so that the program's macros cannot reach into them.
#include "emit/opencl.h"

#include "emit/emit.h"
#include "emit/helpers.h"

#include <stdlib.h>
#include <string.h>

static void define_table(Printer *printer, const IrVar *var) {
    bool was_in_table = printer->in_table;
    printer->in_table = true;
    const char *code =
        print_variable(printer, var, var->init ? var->init : ir_zero(printer->arena, var->type));
    printer->in_table = was_in_table;
    Text *out = &printer->tables;
    bool stands_apart = var->comments.before || strlen(code) >= LINE_WIDTH;
    if (stands_apart)
        add_blank_line(out);
    add_comment_lines(out, 0, var->comments.before);
    add_wrapped(out, 0, arena_printf(printer->arena, "%s;", code));
    end_line(out, var->comments.after);
    if (stands_apart)
        add_blank_line(out);
}

static const char *macro_value(Printer *printer, const IrVar *macro) {
    IrExpr *value = ir_convert(printer->arena, macro->type, macro->init);
    bool is_narrow = ir_is_integer(macro->type) && macro->type->kind < IR_INT;
    return print_operand(printer,
                         print_expr(printer, is_narrow && as_number(value)->type->kind <= IR_INT
                                                 ? as_number(value)
                                                 : value),
                         PRECEDENCE_POSTFIX);
}

void declare_variable(Printer *printer, IrVar *var) {
    if ((var->storage != IR_STORAGE_MACRO && var->storage != IR_STORAGE_TABLE) ||
        map_get(&printer->declared_variables, var->name))
        return;
    map_put(printer->arena, &printer->declared_variables, var->name, var);
    if (var->storage == IR_STORAGE_TABLE) {
        define_table(printer, var);
    } else if (!ir_is_standard_constant(var) || !has_standard_names(printer, var->type)) {
        macro_value(printer, var); // declares what the value uses
        PUSH(printer->arena, printer->macros, var);
    }
}

static int compare_positions(const void *first, const void *second) {
    const IrVar *a = *(IrVar *const *)first, *b = *(IrVar *const *)second;
    int order =
        strcmp(a->location.file ? a->location.file : "", b->location.file ? b->location.file : "");
    if (!order)
        order = (a->location.line > b->location.line) - (a->location.line < b->location.line);
    if (!order)
        order = (int)a->location.column - (int)b->location.column;
    return order ? order : strcmp(a->name, b->name);
}

static const char *print_macros(Printer *printer) {
    Text out = {.arena = printer->arena};
    if (printer->macros.count)
        qsort(printer->macros.items, printer->macros.count, sizeof(IrVar *), compare_positions);
    FOR_EACH (IrVar, macro, printer->macros) {
        if (macro->comments.before)
            add_blank_line(&out);
        add_comment_lines(&out, 0, macro->comments.before);
        if (ir_is_standard_constant(macro))
            text_printf(&out, "#undef %s\n", macro->name);
        text_printf(&out, "#define %s %s", macro->name, macro_value(printer, macro));
        end_line(&out, macro->comments.after);
    }
    return text_string(&out);
}

// The directive that keeps a function from the compilers that cannot build it, or "".
static const char *guard_of(const IrFunction *function) {
    return function->needs & NEEDS_PTX          ? "#ifdef C2CL_NVIDIA\n"
           : function->only_without & NEEDS_PTX ? "#ifndef C2CL_NVIDIA\n"
                                                : "";
}

static const char *print_functions(Printer *printer, const IrModule *module) {
    Text out = {.arena = printer->arena};
    IrFunctionList functions = ir_reachable_functions(module);
    const char *guard = "";
    FOR_EACH (IrFunction, function, functions) {
        bool changes = !equals(guard_of(function), guard);
        if (changes && *guard)
            text_add(&out, "#endif\n");
        add_blank_line(&out);
        guard = guard_of(function);
        text_add(&out, changes ? guard : "");
        print_function(printer, &out, function);
    }
    if (*guard)
        text_add(&out, "#endif\n");
    return text_string(&out);
}

static void add_section(Text *out, const char *section) {
    if (!*section)
        return;
    add_blank_line(out);
    text_add(out, section);
}

static bool uses_doubles(const IrModule *module) {
    FOR_EACH (IrFunction, kernel, module->kernels)
        if (kernel->needs & NEEDS_FP64)
            return true;
    return false;
}

static Printer new_printer(const IrModule *module, bool marks_lines) {
    Arena *arena = module->arena;
    Printer printer = {.arena = arena, .types = {.arena = arena}, .tables = {.arena = arena}};
    printer.marks_lines = marks_lines;
    printer.uses_doubles = uses_doubles(module);
    FOR_EACH (IrFunction, kernel, module->kernels)
        for (size_t i = 0; i < kernel->arguments.count; i++)
            note_host_type(&printer, kernel->arguments.items[i].type);
    return printer;
}

static const char *print_file(const IrModule *module, bool marks_lines, const char *prelude) {
    Arena *arena = module->arena;
    Printer printer = new_printer(module, marks_lines);
    const char *functions = print_functions(&printer, module);
    define_later_records(&printer);

    Text program = {.arena = arena};
    add_section(&program, prelude);
    add_section(&program, print_macros(&printer));
    add_section(&program, text_string(&printer.types));
    add_section(&program, text_string(&printer.tables));
    add_section(&program, functions);

    Text out = {.arena = arena};
    add_comment_lines(&out, 0, module->header_comment);
    if (marks_lines)
        text_add(&out, "#line 1 \"cuda2cl helpers\"\n");
    if (printer.uses_doubles)
        add_section(&out, "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                          "#endif\n");
    add_section(&out, helpers_used_by(arena, text_string(&program)));
    add_section(&out, text_string(&program));
    return text_string(&out);
}

const char *emit_opencl(const IrModule *module) { return print_file(module, false, ""); }

const char *emit_opencl_with_lines(const IrModule *module) { return print_file(module, true, ""); }

// The helpers come before this, and so see each part of a block as a small block of its own.
static const char part_indices[] =
    "enum { c2cl_part };\n"
    "#ifdef C2CL_PARTS\n"
    "#define c2cl_rank() (c2cl_part * C2CL_LARGEST_BLOCK + c2cl_rank())\n"
    "#define get_local_size(d) ((size_t)C2CL_BLOCK(d))\n"
    "#define get_local_id(d) ((size_t)(c2cl_rank() / (((d) > 0 ? C2CL_BLOCK(0) : 1) * "
    "((d) > 1 ? C2CL_BLOCK(1) : 1)) % C2CL_BLOCK(d)))\n"
    "#endif\n";

const char *emit_folded_opencl(const IrModule *module) {
    return print_file(module, false, part_indices);
}

const char *emit_soft_opencl(const IrModule *module) {
    Text out = {.arena = module->arena};
    static const char *const widths[] = {"", "2", "4"};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        text_printf(&out,
                    "#define double%1$s ulong%1$s\n#undef as_double%1$s\n"
                    "#define as_double%1$s as_ulong%1$s\n",
                    widths[i]);
    text_add(&out, emit_folded_opencl(module));
    return text_string(&out);
}

const char *emit_twins(const IrModule *module, bool marks_lines) {
    Arena *arena = module->arena;
    Printer printer = new_printer(module, marks_lines);
    Text out = {.arena = arena};
    Map groups = {0};
    LIST(IrFunctionList *) in_order = {0};
    IrFunctionList functions = ir_reachable_functions(module);
    FOR_EACH (IrFunction, function, functions) {
        if (!*guard_of(function) || function->is_library || !function->source_name)
            continue;
        const char *origin = arena_printf(arena, "%s:%u:%u", function->source_name,
                                          function->location.line, function->location.column);
        IrFunctionList *group = map_get(&groups, origin);
        if (!group) {
            map_put(arena, &groups, origin, group = NEW(arena, IrFunctionList));
            PUSH(arena, in_order, group);
        }
        PUSH(arena, *group, function);
    }
    FOR_EACH (IrFunctionList, group, in_order) {
        for (size_t i = 0; group->count > 1 && i < group->count; i++) {
            IrFunction bare = *group->items[i];
            bare.comments.before = NULL;
            text_printf(&out, "%s %s\n", i ? "@" : "@@", bare.name);
            print_function(&printer, &out, &bare);
        }
    }
    return text_string(&out);
}
