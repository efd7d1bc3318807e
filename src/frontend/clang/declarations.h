// What Clang knows of types, classes, functions and variables. The types that these queries give
// keep their typedefs, yet have the `kind` of the type behind them.
#ifndef CUDA2CL_FRONTEND_CLANG_DECLARATIONS_H
#define CUDA2CL_FRONTEND_CLANG_DECLARATIONS_H

#include "frontend/clang/cursors.h"

#include <stdint.h>

CXType
query_type(CXCursor cursor); // of an expression or a declaration, or the one that it declares
// What it points or refers to, its element, an enum's integer, or a function's result.
CXType query_inner_type(CXType type);
CXCursor query_typedef(CXType type); // the outermost one that it is spelled with
bool query_is_used_typedef(CXCursor declaration);

bool query_is_visible_outside(CXCursor declaration); // other units can mean the same thing
// The name under which a linker knows a function, a variable or a class.
const char *query_link_name(Arena *arena, CXCursor declaration);
// The same for a function's type, without `noexcept`.
const char *query_signature(Arena *arena, CXType function);
// What `scope::name` declares in the unit of `anywhere`.
CursorList query_lookup(Arena *arena, CXCursor anywhere, const char *scope, const char *name);
CursorList query_annotation_arguments(Arena *arena, CXCursor declaration, const char *annotation);

typedef struct {
    CXType type;      // invalid unless the argument is a type
    const char *text; // any other argument, as C++ spells it
} InstanceArgument;

typedef LIST(InstanceArgument) InstanceArguments;

InstanceArguments query_template_arguments(Arena *arena, CXCursor instance); // packs are spread out
CursorList query_variable_instances(Arena *arena, CXCursor variable_template);

typedef struct {
    CXType type;
    int64_t offset; // in bytes; 0 within a path
    bool is_virtual;
} BaseClass;

typedef LIST(BaseClass) BaseClassList;

typedef struct {
    CXCursor cursor;
    CXType type;
    int64_t bit_offset;
    int bit_width;
    unsigned index;    // among the fields of its class, where unnamed bit-fields count too
    CXCursor captured; // in a closure, the variable; `this` has none
    bool is_anonymous; // an unnamed struct or union whose members count as its parent's
    bool may_overlap;  // [[no_unique_address]]
} DataMember;

typedef struct {
    bool is_complete, is_union, is_closure, is_empty, is_aggregate, has_mutable;
    bool is_dynamic;           // it has virtual methods or virtual bases
    bool is_passed_by_address; // no copy of its bytes may stand in for it
    bool has_trivial_destructor;
    int64_t size, alignment;
    int64_t data_size; // what follows may belong to a class that is derived from it
    CXCursor destructor;
    BaseClassList bases;         // the direct ones, in their order
    BaseClassList virtual_bases; // all, in the order of their construction
    LIST(DataMember) members;    // without unnamed bit-fields
} ClassFacts;

const ClassFacts *query_class(Arena *arena, CXType type);
unsigned query_member_index(CXCursor field);
int64_t query_member_offset(CXCursor field); // in bytes, also through anonymous members
BaseClassList query_base_path(Arena *arena, CXType derived, CXType base);

// An object can hold a class once as a virtual base, which has the number 0, and several times
// otherwise, numbered from 1 in depth-first order.
typedef struct {
    CXCursor method, overrider;
    unsigned method_number, overrider_number; // which of the parts of its class each belongs to
} Overrider;

typedef LIST(Overrider) OverriderList;

OverriderList query_final_overriders(Arena *arena, CXType whole); // for every virtual method in it

// One entry of a constructor's list, written or not.
typedef struct {
    CXCursor value;
    CXType base;        // invalid for a member; the class itself where the constructor delegates
    bool is_virtual;    // a virtual base
    CursorList members; // the anonymous members around it, then the member itself
} Initialiser;

typedef struct {
    CXCursor body;
    CursorList parameters;
    CXType result;
    LIST(Initialiser) initialisers; // in the order in which they run
    const char *builtin;            // Clang's name for a function that it knows, or NULL
    CXCursor lambda;                // the call operator that a lambda's plain function stands for
    CXCursor deallocator;           // the operator delete that goes with a virtual destructor
    bool has_this, is_const, is_volatile;
    bool is_trivial, copies; // a special member that does nothing, or only copies the bytes
    bool is_variadic, is_constexpr, is_noinline;
    bool is_unique;             // a program may have only one definition of it
    bool is_standard_placement; // the operator new or delete that takes `void *` and does nothing
    bool is_standard_heap;      // a global operator new or delete that a program may replace
} FunctionFacts;

const FunctionFacts *query_function(Arena *arena, CXCursor function);

typedef struct {
    CXCursor initialiser;

    CursorList bounds;   // of an array as they are written, outermost first
    CursorList bindings; // of `auto [a, b]`
    int64_t alignment;   // 0 unless it asks for one
    bool is_static, is_local, is_extern;
    bool is_unique; // a program may have only one definition of it
    bool has_cleanup_attribute;
    bool is_constant_initialised; // the language evaluates its initialiser at compile time
} VariableFacts;

const VariableFacts *query_variable(Arena *arena, CXCursor declaration); // NULL if it is none
// For a name in `auto [a, b]`: what it stands for, and the hidden variable that holds a `get`.
CXCursor query_binding(CXCursor declaration, CXCursor *holder);

#endif
