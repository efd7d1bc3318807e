// What the import_*.c files share. The importer reads clang's tree of what kernels reach, and
// lowers C++ to the C of ir.h on the way.
//
// A glvalue is imported as a place. A prvalue of class type is imported as a *construction*: an
// IR_STATEMENTS whose body builds its `var`. Initialising an object from one puts the object in the
// place of `var`, which is C++17's guaranteed copy elision.
#ifndef CUDA2CL_FRONTEND_IMPORT_IMPORTER_H
#define CUDA2CL_FRONTEND_IMPORT_IMPORTER_H

#include "frontend/clang/cursors.h"
#include "frontend/parse/unit.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdnoreturn.h>

typedef struct Importer Importer;
typedef struct Class Class;
typedef struct Function Function;

// A base class or a data member.
typedef struct {
    CXCursor cursor;
    CXType type;
    const char *name; // for a lambda's capture, that of the variable
    int64_t offset;   // in bytes
    bool is_decayed;  // a captured array parameter, whose `type` is not the pointer that it is
    IrField *field;   // NULL where it has no field of its own, and is reached by its offset
    Class *base;      // NULL for a data member
    bool is_anonymous, is_opaque;
} Member;

struct Class {
    CXType type;
    CXCursor cursor;
    const IrType *ir;
    LIST(Member *) members; // bases, then data members, as they are initialised
    int64_t data_size;      // without the tail padding; 0 for an empty class
    bool is_defined, is_closure, is_polymorphic, is_constructed, has_mutable;
    bool has_constructors, copies_bitwise, assigns_bitwise, needs_destructor;
    Function *default_constructor, *copy_constructor, *move_constructor, *destructor,
        *array_destructor;
};

// A function whose body is built once something that is kept calls it.
struct Function {
    IrFunction *ir;
    CXCursor cursor;
    CXType type; // canonical; unset for made-up functions
    Class *owner, *inherited_from;
    void (*build)(Importer *im, Function *function);
    bool is_built, is_address_taken;
    bool is_deleting; // a virtual destructor that `delete` uses
    CXCursor first_use;
    IrStmt *prologue;     // constants that it computes for itself
    Location used_at;     // the place in the user's code that led here
    IrVar *self, *result; // `result` points to where a returned object is built
    CXCursor returned;    // the variable that is built there
    Map locals;           // declaration to the IrExpr that is its place
    Map unroll_counts;
};

typedef LIST(Function *) FunctionList;

// An imported argument or initialiser, with what overload resolution needs.
typedef struct {
    IrExpr *value;
    CXType type;
    bool is_movable;
} Operand;

struct Importer {
    Arena *arena;
    Unit *unit;
    UnitList others;
    IrModule *module;
    bool may_defer;
    Function *current;
    CXCursor at; // where a refusal is reported
    jmp_buf *recovery;
    int depth;
    bool is_in_macro;
    Map classes, aliases, functions, variables, constants, file_names;
    Map by_ir;       // IrFunction to Function
    Map definitions; // name to the CursorList of functions and variables defined with it
    Map macros;      // name to the CursorList of its definitions
    LIST(Class *) declared_classes; // still without members
    int open_classes, pointer_depth;
    LIST(Class *) constructed_classes; // polymorphic ones
    FunctionList dispatchers, address_taken;
    FunctionList unbuilt;
    Map complex_types, complex_operators;
    IrExpr *initialised; // the aggregate whose default member initialiser is being imported
    Class *initialised_class;
    IrVar *log, *heap;
};

// import.c
// Reports an error, and abandons the statement that is being imported.
noreturn void refuse(Importer *im, DiagnosticId id, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Runs `step`, and comes back here if it refuses.
void attempt(Importer *im, void (*step)(Importer *, void *), void *context);
void descend(Importer *im, CXCursor cursor); // pairs with `im->depth--`
const void *identity(CXCursor cursor);
// A key that is the same for one entity in all units of a program.
const char *entity_key(Importer *im, CXCursor declaration);
CursorList definitions_named(Importer *im, const char *name);
CXCursor find_definition(Importer *im, CXCursor declaration); // in any unit; else a null cursor
void report_undefined(Importer *im, CXCursor declaration);
const Unit *unit_of(const Importer *im, CXCursor cursor);
Location locate(Importer *im, CXCursor cursor);
bool is_library_code(CXCursor cursor);

// import_source.c
// The text from where a token is spelled to the end of its file, or "".
const char *text_spelled_at(const Importer *im, CXSourceLocation location);
const char *spelled_start(const Importer *im, CXCursor cursor);
// Where the outermost macro around the cursor is used, or else where the cursor is spelled.
const char *expanded_start(const Importer *im, CXCursor cursor);
// The one word that stands for the cursor before macros are expanded, or "".
const char *written_identifier(Importer *im, CXCursor cursor);
bool is_from_macro(const Importer *im, CXCursor cursor);
const char *identifier_at(Importer *im, const char *text);
const char *skip_blanks(const char *text);
// Finds the end of a part of a parenthesised list: its `;` or the closing bracket.
const char *skip_clause(const char *text);
const char *pretty_printed(Importer *im, CXCursor cursor);
IrComments declaration_comments(Importer *im, CXCursor cursor);
const char *header_comment(Importer *im);
// Of the comments between two places, one that ends the first line goes to `after`, if that is
// given and free, and the others to `next`.
void import_gap(Importer *im, CXSourceLocation from, CXSourceLocation to, const char **after,
                IrStmt *next);
void import_parameter_comments(Importer *im, const Function *function, CXCursor body);
// The macro whose whole body is this literal or parenthesis, or NULL.
const char *macro_spelling(Importer *im, CXCursor operand);

// import_names.c
const char *entity_name(Importer *im, CXCursor cursor);
const char *qualified_name(Importer *im, CXCursor cursor);
const char *overload_suffix(Importer *im, CXType function_type);
const char *variable_name_for(Importer *im, const IrType *type);

// import_types.c
CXType canonical_type_of(CXCursor cursor);
CXType pointee_of(CXType type);
CXType without_reference(CXType type);
CXType element_of(CXType type);
bool is_reference(CXType type);
bool is_array(CXType type);
bool is_function_type(CXType type);
bool same_unqualified(CXType a, CXType b);
bool same_parameters(CXType function, CXType other);
const IrType *try_import_type(Importer *im, CXType type); // NULL where OpenCL C has no such type
const IrType *import_type(Importer *im, CXType type);
const IrType *decayed_type(Importer *im, const IrType *type);

// import_classes.c
Class *find_class(Importer *im, CXType type); // NULL for other types, and with virtual bases
Class *class_of(Importer *im, CXType type);
Class *parent_class(Importer *im, CXCursor member);
Class *element_class(Importer *im, CXType type); // of the innermost element
bool is_passed_by_address(Importer *im, CXType type);
CXCursor default_initialiser(Importer *im, const Member *member);
IrExpr *member_place(Importer *im, IrExpr *object, const Member *member);
IrExpr *field_place(Importer *im, IrExpr *object, Class *object_class, CXCursor field);
bool derives_from(const Class *derived, const Class *base);
int64_t base_offset(Importer *im, const Class *derived, const Class *base);
IrExpr *convert_object(Importer *im, IrExpr *object, Class *from, Class *to);
IrExpr *offset_pointer(Importer *im, IrExpr *pointer, int64_t bytes, const IrType *target);

// import_constants.c
IrExpr *evaluate(Importer *im, CXCursor cursor, const IrType *type); // NULL if not constant
IrExpr *import_number(Importer *im, CXCursor cursor);
IrExpr *import_string(Importer *im, CXCursor cursor);
IrExpr *import_sizeof(Importer *im, CXCursor cursor);
IrExpr *named_constant(Importer *im, CXCursor declaration); // NULL if it is none
const char *whole_macro(Importer *im, CXCursor cursor);
IrExpr *name_after_inner_macro(Importer *im, CXCursor cursor, IrExpr *value);
IrExpr *name_after_macro(Importer *im, const char *name, CXCursor cursor, IrExpr *value);
bool is_constant_tree(const IrExpr *expr);

// import_expr.c
IrExpr *import_expr(Importer *im, CXCursor cursor);
CXCursor unwrapped(Importer *im, CXCursor cursor); // without parentheses and implicit nodes
IrExpr *import_this(Importer *im, Class **object_class);
IrExpr *import_object(Importer *im, CXCursor member_reference, Class **object_class);
// `value`, after the side effects of the object through which a static member is named.
IrExpr *after_object(Importer *im, CXCursor member_reference, IrExpr *value);

// import_complex.c
const IrType *complex_type(Importer *im, const IrType *part);
bool is_complex(const Importer *im, const IrType *type);
IrExpr *complex_part(Importer *im, IrExpr *value, bool imaginary);
IrExpr *import_complex_list(Importer *im, const CursorList *items, CXType type);
IrExpr *convert_complex(Importer *im, IrExpr *value, const IrType *type);
IrExpr *complex_operation(Importer *im, IrOp op, IrExpr *left, IrExpr *right);

// import_casts.c
IrExpr *convert_value(Importer *im, IrExpr *value, CXType from, CXType to);
IrExpr *initializer_list_of(Importer *im, CXType type, IrExpr *array);
bool names_only_types(Importer *im, CXCursor cursor, CXCursor child);
IrExpr *import_implicit(Importer *im, CXCursor cursor);
IrExpr *import_cast(Importer *im, CXCursor cursor);
IrExpr *import_bit_cast(Importer *im, CXCursor cursor);

// import_members.c
bool is_member_pointer(CXType type);
IrExpr *import_member_pointer(Importer *im, CXCursor address, CXCursor field);
IrExpr *convert_member_pointer(Importer *im, IrExpr *value, CXType from, CXType to);
void refuse_zeroed_member_pointers(Importer *im, CXType type);
IrExpr *member_pointer_object(Importer *im, CXCursor access, Class **object_class);
IrExpr *import_member_access(Importer *im, CXCursor access);

// import_objects.c
IrExpr *new_construction(Importer *im, const IrType *type);
IrExpr *finish_construction(Importer *im, IrExpr *construction, CXType type);
IrExpr *new_sequence(Importer *im, IrStmt *body, IrExpr *value);
bool is_construction(const IrExpr *expr);
IrExpr *as_rvalue(Importer *im, IrExpr *value);
IrExpr *plain_value(IrExpr *value); // undoes as_rvalue
bool is_lvalue(const IrExpr *expr);
IrExpr *address_of(Importer *im, IrExpr *value);
IrExpr *place_of(Importer *im, IrExpr *value);
IrExpr *target_of(Importer *im, IrExpr *value); // the place that an update changes
IrExpr *again(Importer *im, const IrExpr *expr);
IrExpr *keep(Importer *im, IrStmt *block, const char *name, IrExpr *value);
void run(Importer *im, IrStmt *block, IrExpr *expr);
// Counts from `first`, or 0, and returns the empty body.
IrStmt *append_loop(Importer *im, IrStmt *block, IrExpr *first, IrExpr *end, IrExpr **index);
void store(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value);
IrExpr *initial_value(Importer *im, CXType type, Operand operand);

// import_choices.c
enum { NOT_VIABLE = 1000 };
typedef struct {
    CXCursor best;
    int cost;
    bool is_found, is_tied;
} Choice;
void consider(Importer *im, Choice *choice, CXCursor candidate, int cost); // the lowest cost wins
CXCursor chosen(Choice choice); // this and the two searches below give a null cursor for none
Operand import_operand(Importer *im, CXCursor cursor);
void refuse_unclear_move(Importer *im, CXCursor element);
bool has_greedy_constructor(Importer *im, const Class *class);
bool is_const_operand(Operand operand);
bool takes_count(CXCursor function, size_t count);
int object_cost(CXCursor function, Operand object); // of `this`, or of a function's first parameter
bool is_copy_or_move(CXCursor constructor);
CXCursor choose_constructor(Importer *im, const Class *class, const Operand *operands,
                            size_t count);
CXCursor find_conversion(Importer *im, Operand object, CXType target);

// import_constructors.c
IrExpr *import_construction(Importer *im, CXCursor cursor, bool zeroes);
IrExpr *construct_from(Importer *im, Class *class, Operand *operands, size_t count);
IrExpr *copy_of(Importer *im, CXType type, Operand source);
IrExpr *default_value(Importer *im, CXType type, bool zeroes); // NULL where nothing is to be done
IrExpr *destruction(Importer *im, CXType type, IrExpr *place); // NULL where nothing is to be done
bool has_work_by_default(Importer *im, const Class *class);
CXCursor find_destructor(Importer *im, const Class *class);
IrExpr *array_destruction(Importer *im, Class *class, IrExpr *first, IrExpr *count);
void import_member_initialisers(Importer *im, Function *constructor);
void build_inherited_constructor(Importer *im, Function *constructor);

// import_lists.c
IrExpr *import_list(Importer *im, CXCursor list, CXType type);
IrExpr *import_initialiser(Importer *im, CXCursor cursor, CXType type);
IrExpr *aggregate_of(Importer *im, CXType type, IrExprList values);

// import_overloads.c
IrExpr *import_overloaded_name(Importer *im, CXCursor cursor, CXType pointer);

// import_functions.c
Function *new_function(Importer *im, const char *name, const IrType *result,
                       void (*build)(Importer *, Function *));
Function *new_method(Importer *im, Class *owner, const char *name,
                     void (*build)(Importer *, Function *));
void declare_signature(Importer *im, Function *function);
Function *import_function(Importer *im, CXCursor declaration);
CXCursor written_body(Importer *im, CXCursor function);
// Instances of member templates too. With no name, the constructors.
CursorList methods_named(Importer *im, const Class *class, const char *name);
void build_reachable(Importer *im, IrFunction *root);

// import_calls.c
IrExpr *import_call(Importer *im, CXCursor cursor);
IrExpr *import_argument(Importer *im, CXCursor call, CXCursor callee, int index, int parameter);
IrExprList import_arguments(Importer *im, CXCursor call, CXCursor callee, CXType type, int first);
IrExprList pass_operands(Importer *im, CXCursor callee, Operand *operands, size_t count);
// `object` is a place or NULL. The result is a place, a value or a construction.
IrExpr *call_function(Importer *im, Function *callee, IrExpr *object, IrExprList arguments);
IrExpr *call_with(Importer *im, CXCursor callee, Operand *operands, size_t count);

// import_builtins.c
IrExpr *rule_expr(Importer *im, const Rule *rule, const IrType *type, IrExprList operands);
IrExpr *import_builtin_call(Importer *im, CXCursor call, CXCursor callee);     // NULL if it is none
IrExpr *builtin_variable(Importer *im, CXCursor variable, const char *member); // likewise

// import_dispatch.c
void set_class_ids(Importer *im, IrStmt *block, Class *class, IrVar *self);
Function *virtual_dispatcher(Importer *im, CXCursor method);
Function *pointer_dispatcher(Importer *im, CXType function_type);
IrExpr *function_address(Importer *im, CXCursor cursor);
IrExpr *lambda_address(Importer *im, const Class *closure, CXType function_type);
void rebuild_dispatchers(Importer *im);

// import_heap.c
IrExpr *import_new(Importer *im, CXCursor cursor);
IrExpr *import_delete(Importer *im, CXCursor cursor);

// import_lambdas.c
IrExpr *import_lambda(Importer *im, CXCursor cursor);
IrExpr *captured_variable(Importer *im, CXCursor variable); // NULL if it is not captured
IrExpr *captured_this(Importer *im, Class **object_class);

// import_lifetimes.c
// Takes the destructor calls of the temporaries that a variable keeps alive out of its value.
IrExprList extend_lifetimes(Importer *im, IrExpr *initial);

// import_locals.c
const char *local_name(Importer *im, CXCursor declaration);
const IrType *declared_type(Importer *im, CXCursor variable);
void bind_local(Importer *im, CXCursor declaration, IrExpr *place);
IrExpr *define_local(Importer *im, IrStmt *block, IrVar *var, CXType type, IrExpr *value);
void import_declaration(Importer *im, IrStmt *block, CXCursor cursor);

// import_variables.c
IrExpr *import_variable(Importer *im, CXCursor declaration);
bool is_device_variable(Importer *im, CXCursor declaration);
IrVar *import_device_variable(Importer *im, CXCursor declaration);

// import_ranges.c
void import_range_for(Importer *im, IrStmt *block, CXCursor cursor);
void import_bindings(Importer *im, IrStmt *block, CXCursor declaration, IrExpr *object);

// import_stmt.c
void import_stmt(Importer *im, IrStmt *block, CXCursor cursor);
void import_block(Importer *im, IrStmt *block, CXCursor compound);
IrStmt *import_body(Importer *im, CXCursor cursor, CXCursor head);

// import_hints.c
int unroll_count(Importer *im, CXCursor attributed_loop);
int64_t declared_alignment(Importer *im, CXCursor variable);
void import_attributes(Importer *im, Function *function);
IrStmt *import_assembly(Importer *im, CXCursor cursor);

#endif
