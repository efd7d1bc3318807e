// What the files of the OpenCL C printer share. Types, macros and tables are declared when they are
// first spelled, so a file holds only what it uses, in dependency order.
#ifndef CUDA2CL_EMIT_OPENCL_H
#define CUDA2CL_EMIT_OPENCL_H

#include "ir/build.h"
#include "ir/inventory.h"
#include "ir/standard_constants.h"
#include "ir/walk.h"
#include "support/text.h"

enum { INDENT_WIDTH = 4, LINE_WIDTH = 100 };

typedef struct {
    Arena *arena;
    Text types, tables;
    IrVarList macros;
    Map declared_variables, declared_aliases, records;
    Map host_records;               // those whose layout the host relies on
    LIST(IrRecord *) later_records; // only pointed to so far
    bool marks_lines, uses_doubles;
    bool in_interface; // a kernel's parameter, a field or a typedef: no size_t
    bool in_table;     // only constant expressions will do
} Printer;

typedef enum {
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_LOGICAL_OR,
    PRECEDENCE_LOGICAL_AND,
    PRECEDENCE_OR,
    PRECEDENCE_XOR,
    PRECEDENCE_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX
} Precedence;

// A printed expression, and how tightly it binds.
typedef struct {
    const char *text;
    Precedence precedence;
} Code;

// opencl_types.c

// `global float *v[2]` is the specifiers "global float" and the declarator "*v[2]".
typedef struct {
    const char *specifiers, *declarator;
} Declaration;

// `space` is where the declared object itself lives.
Declaration split_declaration(Printer *printer, const IrType *type, IrSpace space,
                              const char *name);
const char *print_declaration(Printer *printer, const IrType *type, IrSpace space,
                              const char *name);
const char *print_type(Printer *printer, const IrType *type);
void note_host_type(Printer *printer, const IrType *type);
// Whether zeros for a union's first member would leave some of its bytes unset.
bool needs_byte_member(const IrRecord *record);
bool has_explicit_padding(const IrRecord *record);
void define_later_records(Printer *printer);

// opencl_conversions.c: each returns the expression without the casts that C applies by itself.

const IrExpr *as_assigned(const IrExpr *expr);
const IrExpr *as_condition(const IrExpr *expr);
const IrExpr *as_promoted(const IrExpr *expr);
const IrExpr *as_number(const IrExpr *expr); // only its value counts, as in a subscript
void as_balanced(const IrExpr **left, const IrExpr **right);
void as_compared_bits(const IrExpr **left, const IrExpr **right); // for == and !=
bool is_idle_cast(const IrExpr *expr);
bool has_exact_type(const IrExpr *expr); // false where C gives an int and C++ something narrower

// opencl_literals.c

bool has_standard_names(const Printer *printer, const IrType *type);
Code print_integer(Printer *printer, const IrExpr *literal);
Code print_real(Printer *printer, const IrExpr *literal);
const char *print_string(Printer *printer, const char *bytes, size_t length);

// opencl_expressions.c

Code print_expr(Printer *printer, const IrExpr *expr);
Code print_exact(Printer *printer, const IrExpr *expr); // with the very type that the IR gives it
const char *print_operand(Printer *printer, Code code, Precedence at_least);
const char *print_assigned(Printer *printer, const IrExpr *expr);
const char *print_initialiser(Printer *printer, const IrExpr *expr);
const char *print_condition(Printer *printer, const IrExpr *expr);

// opencl_builtins.c

Code print_builtin(Printer *printer, const IrExpr *expr);

// opencl_statements.c

const char *print_variable(Printer *printer, const IrVar *var, const IrExpr *value);
void print_function(Printer *printer, Text *out, const IrFunction *function);

// opencl_text.c

void add_indent(Text *out, int depth);
void add_wrapped(Text *out, int depth, const char *code); // continues the current line
void add_comment_lines(Text *out, int depth, const char *comment);
void end_line(Text *out, const char *comment);
void add_blank_line(Text *out); // never two, and none at the start of a file or block

// opencl.c

void declare_variable(Printer *printer, IrVar *var);

#endif
