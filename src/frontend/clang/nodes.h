// Expressions and statements as Clang has understood them, with all that it adds to what is
// written. A part that a node lacks is a cursor for which `exists` is false.
#ifndef CUDA2CL_FRONTEND_CLANG_NODES_H
#define CUDA2CL_FRONTEND_CLANG_NODES_H

#include "frontend/clang/declarations.h"

typedef enum {
    NODE_UNKNOWN,      // `name` says what it is
    NODE_WRAPPER,      // means just what `operand` does
    NODE_PARENTHESES,  // (`operand`)
    NODE_LITERAL,      // a number, a character, `true` or `false`
    NODE_CONSTANT,     // known only by its value: a type trait, offsetof, a consteval call
    NODE_SOURCE_PLACE, // __builtin_LINE() and its kin
    NODE_SIZEOF,       // sizeof(`other_type`)
    NODE_STRING,       // a string literal
    NODE_ZERO,         // value-initialisation that needs no constructor, and nullptr
    NODE_NAME,         // `declaration`
    NODE_MEMBER,       // `operand`.`declaration`, or with an arrow if `operand` is a pointer
    NODE_THIS,         // this
    NODE_CAST,         // `operand`, converted by `cast`
    NODE_UNARY,        // an operator on `operand`
    NODE_BINARY,       // an operator on two `operands`; `a op= b` computes in `other_type`
    NODE_THREE_WAY,    // `<=>` on two `operands`; the rest name less, equal, greater, unordered
    NODE_CONDITIONAL,  // three `operands`
    NODE_ELVIS,        // `operand` ?: b, as three `operands` in which `opaque` is `operand`
    NODE_OPAQUE,       // stands for what a node around it has evaluated
    NODE_SUBSCRIPT,    // two `operands`, as they are written
    NODE_CALL,         // `declaration`(`operands`), on `object` if there is one
    NODE_LAUNCH,       // `declaration`<<<the last four arguments of `operand`>>>(`operands`)
    NODE_POINTER_CALL, // `operand`(`operands`); with an `object`, a pointer to a method
    NODE_CONSTRUCT,    // the constructor `declaration`(`operands`), for each element of an array
    NODE_INHERIT,      // the constructor `declaration`, with the arguments of the current one
    NODE_TEMPORARY,    // an object that is made from the prvalue `operand`
    NODE_LIST,         // `operands`, then `operand` for the rest; a union's member `declaration`
    NODE_INITIALIZER_LIST, // a std::initializer_list over the array `operand`
    NODE_ARRAY_COPY,       // each element from `initialiser`, in which `opaque` is `operand`
    NODE_ARRAY_INDEX,      // the position within the nearest NODE_ARRAY_COPY
    NODE_DEFAULT_ARGUMENT, // `operand`
    NODE_DEFAULT_MEMBER,   // `operand`, in which `this` is the object that is being initialised
    NODE_COMPOUND_LITERAL, // (T){`operand`}
    NODE_LAMBDA,           // a closure, with one of the `operands` for each field
    NODE_NEW,              // `declaration`(size, `operands`) `other_type`[`operand`] `initialiser`
    NODE_DELETE,           // of the `other_type` at `operand`, with the operator `declaration`
    NODE_STATEMENTS,       // ({ `operands` })
    NODE_THROW,            // throw
    NODE_NEXT_ARGUMENT     // va_arg(`operand`, T)
} NodeKind;

typedef enum {
    CAST_UNKNOWN,
    CAST_NONE,           // changes qualifiers or the value category at most
    CAST_READ,           // from a glvalue to its value
    CAST_DECAY,          // from an array to a pointer
    CAST_SCALAR,         // between numbers and pointers, as in C
    CAST_TO_VOID,        // the value is dropped
    CAST_NULL,           // to a null pointer of any kind
    CAST_TO_BASE,        // an object or a pointer, along `path`
    CAST_TO_DERIVED,     // the same, back along `path`
    CAST_REINTERPRET,    // the same place as another type
    CAST_BITS,           // std::bit_cast
    CAST_MEMBER_TO_BOOL, // whether a pointer to a member is not null
    CAST_MEMBER_TO_BASE, // a pointer to a member, along `path`
    CAST_MEMBER_TO_DERIVED
} CastClass;

typedef struct {
    NodeKind kind;
    CXCursor cursor;
    CXType type, other_type;
    const char *name;
    CXCursor operand, declaration, object, initialiser, opaque;
    CursorList operands;
    CastClass cast;
    BaseClassList path; // from the derived class to the base
    bool is_glvalue;
    bool is_implicit;        // nothing in the source stands for it
    bool is_constant_use;    // NODE_NAME, NODE_MEMBER: only the constant's value is needed
    bool is_never_null;      // NODE_CAST: the pointer; NODE_NEW: what the operator gives
    bool is_virtual;         // NODE_CALL: the object's class chooses the method
    bool is_assignment;      // NODE_CALL: written as one, so the right side runs first
    bool zeroes_first;       // NODE_CONSTRUCT
    bool is_elidable;        // NODE_CONSTRUCT: copies a temporary, before C++17
    bool is_extended;        // NODE_TEMPORARY: lives as long as the local variable being declared
    bool is_array, is_sized; // NODE_NEW, NODE_DELETE: the `[]` form; its delete is told the size
    bool is_global;          // NODE_DELETE: ::delete
} Node;

const Node *query_node(Arena *arena, CXCursor expression);
bool query_has_effects(CXCursor expression);
// The macros without parameters whose whole expansion is this expression, innermost first.
StringList query_macros(Arena *arena, CXCursor expression);

typedef enum {
    STATEMENT_UNKNOWN, // `name` says what it is
    STATEMENT_EMPTY,
    STATEMENT_EXPRESSION,
    STATEMENT_BLOCK,        // the statements `parts`
    STATEMENT_DECLARATIONS, // the declarations `parts`
    STATEMENT_IF,           // if (`init`; `variable` or `value`) `body` else `otherwise`
    STATEMENT_SETTLED_IF,   // `if constexpr`: `init`, `variable`, and the `body` that is taken
    STATEMENT_SWITCH,       // switch (`init`; `variable` or `value`) `body`
    STATEMENT_WHILE,        // while (`variable` or `value`) `body`
    STATEMENT_DO,           // do `body` while (`value`)
    STATEMENT_FOR,          // for (`init`; `variable` or `value`; `step`) `body`
    STATEMENT_RANGE_FOR, // the same, after the hidden variables `parts`; `variable` is the element
    STATEMENT_CASE,      // case `value` ... `last`: `body`; `default` has no `value`
    STATEMENT_LABEL,     // `name`: `body`
    STATEMENT_GOTO,      // goto `name`
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN, // return `value`, which names the `variable` if that may be the result itself
    STATEMENT_WRAPPER, // `body` with attributes, or in a `try`
    STATEMENT_ASSEMBLY
} StatementKind;

enum { UNROLL_FULLY = -1 };

typedef struct {
    StatementKind kind;
    CXCursor cursor;
    const char *name;
    CursorList parts;
    CXCursor init, variable, value, last, step, body, otherwise;
    const void *label; // tells labels of one name apart
    int unroll;        // STATEMENT_WRAPPER: 0 without a pragma, a count, or UNROLL_FULLY
} Statement;

const Statement *query_statement(Arena *arena, CXCursor statement);

#endif
