// The typed tree of device code. It is C with a few marked extras that passes remove: references
// are already pointers, methods are functions that take `self`, and templates are instances.
// Every conversion is an IR_CAST node. No expression or statement has two parents. Types are
// immutable and may be shared.
#ifndef CUDA2CL_IR_IR_H
#define CUDA2CL_IR_IR_H

#include "rules/rules.h"

#include <stdint.h>

typedef struct IrType IrType;
typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrVar IrVar;
typedef struct IrFunction IrFunction;
typedef struct IrRecord IrRecord;
typedef LIST(IrExpr *) IrExprList;
typedef LIST(IrStmt *) IrStmtList;
typedef LIST(IrVar *) IrVarList;
typedef LIST(IrFunction *) IrFunctionList;

// Source comments, with their `//` or `/* */`, lines joined by "\n" and not indented.
typedef struct {
    const char *before; // whole lines above, or NULL
    const char *after;  // at the end of the (first) line, or NULL
    bool blank_line_before;
} IrComments;

// Types

typedef enum {
    IR_VOID,
    IR_BOOL,
    IR_CHAR,
    IR_UCHAR,
    IR_SHORT,
    IR_USHORT,
    IR_INT,
    IR_UINT,
    IR_LONG,
    IR_ULONG,
    IR_FLOAT,
    IR_DOUBLE,
    IR_POINTER,
    IR_ARRAY,
    IR_RECORD
} IrTypeKind;

// Pointers are IR_SPACE_UNKNOWN until infer_address_spaces, which leaves only the four real spaces.
typedef enum {
    IR_SPACE_UNKNOWN,
    IR_SPACE_GLOBAL,
    IR_SPACE_LOCAL,
    IR_SPACE_PRIVATE,
    IR_SPACE_CONSTANT,
    IR_SPACE_GENERIC
} IrSpace;

// A typedef or an enum. It only changes how an arithmetic or record type is spelled.
typedef struct {
    const char *name;
    const IrType *type;
    bool may_alias;
    bool is_unaligned; // its objects may lie at any address; only with may_alias
} IrAlias;

struct IrType {
    IrTypeKind kind;
    bool is_const, is_volatile; // an array's qualifiers are on its element
    bool is_restrict;
    const IrType *element;   // IR_POINTER, IR_ARRAY
    IrSpace space;           // IR_POINTER: where it points
    int64_t length;          // IR_ARRAY; 0 for `extern __shared__ T a[]` and flexible members
    IrExpr *length_spelling; // IR_ARRAY: the bound as written, or NULL
    const char *formula;     // IR_ARRAY: OpenCL C for a bound that only a build knows, or NULL
    IrRecord *record;        // IR_RECORD
    IrAlias *alias;          // or NULL
};

typedef struct {
    const char *name;
    const IrType *type; // never const
    int64_t bit_offset; // CUDA's, from the start of the record
    bool is_flattened;  // a copy of a base's or a member's field, as described below
    int bit_width;      // 0 unless it is a bit-field
    IrComments comments;
} IrField;

// Base classes are fields; empty ones are left out. The last base or field may hold later fields in
// its tail padding only if the importer flattened it, so fields overlap in unions alone.
struct IrRecord {
    const char *name;
    LIST(IrField *) fields;  // by offset
    int64_t size, alignment; // CUDA's
    bool is_union;
    bool is_vector;            // a CUDA vector type with the layout of OpenCL's type of this name
    bool is_half, is_bfloat16; // one of CUDA's 16-bit reals, or its raw form
    bool is_complete;          // false where only pointers to it exist
    bool may_alias;
    Location location;
    IrComments comments;
};

// Variables

typedef enum {
    IR_STORAGE_AUTO,           // a local variable or a parameter
    IR_STORAGE_SHARED,         // __shared__
    IR_STORAGE_DYNAMIC_SHARED, // extern __shared__: all start at one address
    IR_STORAGE_DEVICE,         // __device__, __managed__, or a mutable static local
    IR_STORAGE_CONSTANT,       // __constant__
    IR_STORAGE_TABLE,          // read-only, with a constant `init` free of addresses
    IR_STORAGE_MACRO,          // a named scalar constant: a macro, an enumerator or a const
    IR_STORAGE_LOG,            // the runtime's buffer for printf and assert, a `uint[]`
    IR_STORAGE_HEAP,           // the runtime's buffer for malloc, a `ulong[]`
    IR_STORAGE_GRID,           // the `uint[]` of the grid's barrier; null unless it may be used
    IR_STORAGE_LAUNCHES,       // the runtime's buffer for launches from the kernel, a `uint[]`
    IR_STORAGE_THREAD          // each thread has its own, which starts as zero
} IrStorage;

struct IrVar {
    const char *name; // as wished for; assign_names makes names legal and distinct
    const IrType *type;
    IrStorage storage;
    IrSpace space;     // where it lives; set by ir_new_var and place_variables
    int64_t alignment; // 0 unless the source asks for more than the type's
    IrExpr *init;      // not for IR_STORAGE_AUTO. NULL: zeros, or the host's copy if it has one
    bool is_reference; // a parameter that is a reference or `this` in the source
    bool is_temporary; // made up by the translator
    // For IR_STORAGE_DEVICE and IR_STORAGE_CONSTANT:
    const char *key;       // its identity in the whole program
    const char *link_name; // by which the driver API finds it, or NULL
    bool has_host_copy;    // host code can name it, and registers it under `key`
    bool is_managed;
    bool is_defined_here; // and not in another translation unit
    void *origin;         // the front end's handle
    Location location;
    IrComments comments;
};

// Expressions

typedef enum {
    IR_INTEGER,     // `integer`, sign-extended; of pointer type it is the null pointer
    IR_REAL,        // `real`
    IR_STRING,      // `text`; its type is an array of char whose length counts the last NUL
    IR_VAR,         // `var`
    IR_UNARY,       // `op` operands[0]
    IR_BINARY,      // operands[0] `op` operands[1]
    IR_ASSIGN,      // operands[0] = operands[1], or `op`= with the right side as C++ converted it
    IR_CONDITIONAL, // operands[0] ? operands[1] : operands[2]; never an lvalue
    IR_CAST,        // operands[0] to `type`; from an array to a pointer it is the decay
    IR_ADDRESS,     // &operands[0]
    IR_DEREF,       // *operands[0]
    IR_INDEX,       // operands[0][operands[1]], where operands[0] is a pointer
    IR_MEMBER,      // operands[0].field; `p->x` is a member of an IR_DEREF
    IR_CALL,        // function(operands...)
    IR_BUILTIN,     // `text` with $0, $1... for the operands, and $space0... for their spaces
    IR_LIST,        // an array or record from its first elements, the rest zero; a union's `field`
    IR_SIZEOF,      // sizeof(`operand_type`), which is `integer`
    // Runs `body`, then gives operands[0], if any. `var`, if set, is a temporary that lives until
    // the end of the full-expression, when operands[1], if any, runs. Removed by hoist_statements.
    IR_STATEMENTS
} IrExprKind;

typedef enum {
    IR_OP_NONE,
    IR_OP_ADD,
    IR_OP_SUB,
    IR_OP_MUL,
    IR_OP_DIV,
    IR_OP_REM,
    IR_OP_SHL,
    IR_OP_SHR,
    IR_OP_AND,
    IR_OP_OR,
    IR_OP_XOR,
    IR_OP_LT,
    IR_OP_GT,
    IR_OP_LE,
    IR_OP_GE,
    IR_OP_EQ,
    IR_OP_NE,
    IR_OP_LOGICAL_AND,
    IR_OP_LOGICAL_OR,
    IR_OP_COMMA,
    IR_OP_PLUS,
    IR_OP_NEGATE,
    IR_OP_NOT,
    IR_OP_COMPLEMENT,
    IR_OP_PRE_INC,
    IR_OP_PRE_DEC,
    IR_OP_POST_INC,
    IR_OP_POST_DEC
} IrOp;

struct IrExpr {
    IrExprKind kind;
    IrOp op;
    const IrType *type;
    IrExprList operands;
    int64_t integer;
    double real;
    const char *text; // for numbers: an OpenCL C spelling that gives this type and value, or NULL
    IrVar *var;
    IrField *field;
    IrFunction *function;
    const Rule *rule; // IR_BUILTIN: the row behind it; NULL for a pure one made by a pass
    const IrType *operand_type;
    IrStmt *body;
    bool is_implicit;      // IR_CAST: not written in the source
    bool is_right_to_left; // IR_CALL: an assignment operator, whose operands run in that order
    bool tags_pointer;     // IR_BUILTIN: it gives its operand as a ulong that also holds the space
    bool is_global;        // a place that inline PTX has said to be in global memory
    bool has_parentheses;  // in the source, outside any macro
    Location location;
};

// Statements

typedef enum {
    IR_BLOCK,  // `statements`
    IR_EXPR,   // `value`
    IR_DECL,   // `var`, with `value` as its initialiser or NULL. For storage other than
               // IR_STORAGE_AUTO it only marks where the source declares the variable
    IR_IF,     // `value`, `body`, `otherwise` or NULL
    IR_WHILE,  // `value`, `body`
    IR_DO,     // `body`, `value`
    IR_FOR,    // `statements` (one IR_EXPR, or IR_DECLs), `value` and `step` or NULL, `body`
    IR_SWITCH, // `value`, `body`
    IR_CASE,   // a label on its own: `value`, or NULL for `default`
    IR_LABEL,  // a label on its own: `text`
    IR_GOTO,   // `text`
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN, // `value` or NULL
    IR_ASM,    // `assembly`
    IR_CLEANUP // runs `value` on every way out of its block. Removed by run_destructors
} IrStmtKind;

typedef struct {
    const char *text;       // with %0, %1... and %% as in the source
    IrExprList operands;    // the outputs, which are lvalues, then the inputs
    StringList constraints; // one an operand
    size_t output_count;
    StringList clobbers;
    bool is_volatile;
    // Set by classify_assembly:
    bool touches_memory, waits, has_system_atomics;
    bool is_for_one_architecture; // so its text is hidden as C2CL_HIDDEN_PTX describes
} IrAssembly;

enum { IR_UNROLL_FULLY = -1 };

struct IrStmt {
    IrStmtKind kind;
    IrStmtList statements;
    IrExpr *value, *step;
    IrStmt *body, *otherwise; // always IR_BLOCKs
    IrVar *var;
    const char *text;
    IrAssembly *assembly;
    int unroll;          // loops: 0 without a pragma, a count, or IR_UNROLL_FULLY
    bool is_failure;     // IR_RETURN: the thread has failed an assertion, or trapped
    bool is_unbraced;    // IR_BLOCK: one statement without braces in the source
    bool shares_line;    // it starts on the line of its `if`, loop, label or predecessor
    const char *closing; // IR_BLOCK: comments before the closing brace, or NULL
    const char *trailer; // IR_BLOCK: the comment after the closing brace, or NULL
    Location location;
    IrComments comments;
};

// Functions and modules

// What the runtime passes for one parameter of a finished kernel.
typedef enum {
    IR_PASS_VALUE,
    IR_PASS_BUFFER,
    IR_PASS_VARIABLE,
    IR_PASS_DYNAMIC_SHARED,
    IR_PASS_LOG,
    IR_PASS_HEAP,
    IR_PASS_GRID,
    IR_PASS_LAUNCHES
} IrPassing;

typedef struct {
    IrPassing passing;
    const char *name;   // in the CUDA source
    const IrType *type; // as the host sees it
    IrVar *variable;    // IR_PASS_VARIABLE
    bool may_restrict, is_written, is_only_summed;
} IrKernelArgument;

struct IrFunction {
    const char *name;        // as wished for, such as "Vec3_dot" or "reduce_float_256"
    const char *name_suffix; // tells overloads apart, such as "float_int"; may be NULL
    const char *source_name; // as CUDA spells it, such as "reduce<float, 256>"
    const char *mangled_name;
    const IrType *result;
    IrVarList parameters;
    IrStmt *body;
    bool is_kernel, is_noinline;
    bool is_library;             // from a system header or a stand-in
    int max_threads, min_blocks; // __launch_bounds__, or 0
    unsigned last_line;          // of its closing brace
    void *origin;                // the front end's handle
    Location location;
    IrComments comments;

    // The passes fill in the rest.
    Needs needs;        // with those of its callees; describe_forms completes it
    Needs only_without; // it stands in for a function that needs these, and is left out beside it

    // A kernel has one or more *forms*: entry points with its parameters and its meaning, for
    // devices of different abilities. The runtime takes the first whose needs a device meets.
    IrFunctionList forms; // the first is the kernel itself
    IrFunction *folded;   // for blocks beyond a work-group; the last of `forms` while passes run
    const char *obstacle; // why every form needs PTX, or NULL
    bool samples_textures;
    bool sees_addresses;   // those of its arguments may become data, or be compared with data
    bool follows_pointers; // it may reach memory that is in none of its arguments
    bool has_independent_threads; // it has no barrier, warp operation, fence or PTX
    bool may_wait; // it may loop until another block, another kernel or the host changes memory
    LIST(IrKernelArgument) arguments; // one a parameter; set by thread_variables

    // Of each form:
    bool has_scratch; // on other devices than NVIDIA's, its threads may meet in local memory
    bool is_folded;
    bool is_scheduled;             // its threads run as coroutines, with all barriers in one place
    bool tags_pointers;            // a private or local address may travel in a tagged pointer
    bool callees_read_block_index; // code outside its own body calls get_group_id
    bool has_stack;                // it recurses, and needs to be told the size of its stack
    bool has_soft_doubles;         // it needs doubles, and can also compute them in software
    bool has_soft_division;        // it has float quotients or roots that must be exact
    bool stores_beside_atomics;    // a volatile store may reach what its 64-bit atomics update
    bool aligns_variables;         // it counts on a private one being packed, or aligned beyond 16
    bool orders_longs;             // with `<` or its kin
    bool has_hidden_ptx;           // a statement is for one architecture
    bool has_system_atomics;       // they must also be atomic for the host
};

// What nvcc's flags allow for `float` arithmetic.
typedef struct {
    bool is_fast, flushes_denormals, has_rough_division, has_rough_square_root;
} IrMath;

// Records, aliases and other variables are found by walking what the kernels reach.
typedef struct {
    Arena *arena;
    const char *source_path;
    const char *header_comment; // the comment that opens the file, or NULL
    IrFunctionList kernels;     // in source order, without their further forms
    IrVarList variables;        // each IR_STORAGE_DEVICE and _CONSTANT one defined or used here
    bool has_unresolved;        // it needs a definition from a unit that was not given
    IrMath math;
    int architecture;           // the __CUDA_ARCH__ that flags have asked for, or 0
    StringList exported_names;  // of relocatable code: those that no other unit may define
    StringList lowered_names;   // the link names that NVRTC has asked for
    IrVar *states[STATE_COUNT]; // see ir_state
} IrModule;

#endif
