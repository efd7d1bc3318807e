// What the host editor must know to name an instance of a template, or to list a lambda's captures.
#ifndef CUDA2CL_FRONTEND_CLANG_HOST_QUERIES_H
#define CUDA2CL_FRONTEND_CLANG_HOST_QUERIES_H

#include "frontend/clang/cursors.h"

typedef enum {
    ARGUMENT_OTHER,
    ARGUMENT_TYPE,
    ARGUMENT_INTEGER, // `digits`, which is 0 for a null pointer
    ARGUMENT_NAME,    // `declaration` itself: a template, or what a reference or an array's name is
    ARGUMENT_ADDRESS, // of `declaration`
    ARGUMENT_BYTES,   // an object or a floating number, whose `digits` are its bytes with commas
    ARGUMENT_PACK
} ArgumentKind;

typedef struct {
    const struct WrittenArgument *items;
    size_t count;
} WrittenArguments;

typedef struct WrittenArgument {
    ArgumentKind kind;
    CXType type; // the argument, or the type of its value
    const char *digits;
    CXCursor declaration;
    WrittenArguments pack;
} WrittenArgument;

// One for each parameter of the template of a function, a class or a variable. None for all else.
WrittenArguments query_written_arguments(Arena *arena, CXCursor instance);

typedef struct {
    CXCursor variable; // null for `this`
    bool is_implicit, is_reference;
    unsigned position;      // of a parameter, among those of its function
    CXSourceLocation place; // if it is implicit, the first use
} Capture;

typedef struct {
    bool has_default;
    LIST(Capture) list; // in the order of the closure's fields
} Captures;

const Captures *query_captures(Arena *arena, CXCursor closure);
typedef enum {
    LAMBDA_PLAIN,
    LAMBDA_FOR_BOTH_SIDES,
    LAMBDA_FOR_DEVICE,
    LAMBDA_FOR_DEVICE_WITH_RESULT
} LambdaKind;

// By the qualifiers and the result that it spells out.
LambdaKind query_lambda_kind(CXCursor lambda);
// Those of an instance of a template that are marked `__device__`, however deeply they nest.
CursorList query_device_closures(Arena *arena, CXCursor function);

// It is in an unnamed namespace, and a qualified name would find another in the one around that.
bool query_is_hidden(CXCursor declaration);
bool query_has_qualified_pack(CXCursor function); // as in `f(T *const... pointers)`
bool query_is_constexpr(CXCursor function);       // or a template of such
bool query_is_const_method(CXType function);
bool query_is_pack(CXCursor declaration); // or one of the parameters that a pack became
bool query_has_tag(
    CXCursor declaration); // `struct Name` means it, unlike a typedef's or an instance

#endif
