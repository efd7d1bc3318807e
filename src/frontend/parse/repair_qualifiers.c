// Repairs of __host__ and __device__. To clang they are part of a function's signature and decide
// which overloads a call may use. To nvcc they only say where a function may run.
#include "frontend/parse/repairs.h"

#include "support/strings.h"

#include <string.h>

#define BOTH_SIDES " __attribute__((host, device)) "
#define DEVICE_ONLY_ANNOTATION "c2cl_device_only"
#define NAMED_BY_HOST " __attribute__((host, annotate(\"" DEVICE_ONLY_ANNOTATION "\"))) "
#define DEVICE_SIDE " __attribute__((device)) "

static void qualify(Spot spot, const char *qualifiers) {
    if (!spot.token)
        return;
    const Token *first =
        token_is(spot.token - 1, "::") ? postfix_first(spot.token - 2) : spot.token;
    if (first)
        insert_before(spot, first, qualifiers);
}

static void qualify_function(Repairs *repairs, CXCursor function, const char *qualifiers) {
    qualify(spot_at(repairs, clang_getCursorLocation(function)), qualifiers);
}

void qualify_for_both_sides(Spot spot) { qualify(spot, BOTH_SIDES); }

static const char *usr_of(Arena *arena, CXCursor function) {
    return take_string(arena, clang_getCursorUSR(function));
}

// `known` is no function for an explicit instantiation or a specialisation that matched nothing.
static bool may_redeclare(Arena *arena, CXCursor function, CXCursor known) {
    if (!is_function(known))
        return function.kind == CXCursor_FunctionTemplate;
    return equals(cursor_name(arena, clang_getCursorSemanticParent(function)),
                  cursor_name(arena, clang_getCursorSemanticParent(known))) &&
           clang_getNumArgTypes(clang_getCursorType(function)) ==
               clang_getNumArgTypes(clang_getCursorType(known));
}

// The declarations of one function. A tree with errors may not tell them from its overloads.
static CursorList declarations_of(const Repairs *repairs, const char *name, CXCursor known) {
    Arena *arena = repairs->arena;
    CursorList similar = {0}, same = {0};
    for (size_t i = 0; i < repairs->functions.count; i++) {
        CXCursor function = repairs->functions.items[i];
        if (!equals(cursor_name(arena, function), name) || !may_redeclare(arena, function, known))
            continue;
        PUSH(arena, similar, function);
        if (is_function(known) && equals(usr_of(arena, function), usr_of(arena, known)))
            PUSH(arena, same, function);
    }
    return same.count > 1 ? same : similar;
}

static bool any_has(Arena *arena, CursorList functions, enum CXCursorKind attribute) {
    for (size_t i = 0; i < functions.count; i++)
        if (has_child(arena, functions.items[i], attribute))
            return true;
    return false;
}

static void qualify_all(Repairs *repairs, CursorList functions, const char *qualifiers) {
    for (size_t i = 0; i < functions.count; i++)
        if (!has_child(repairs->arena, functions.items[i], CXCursor_CUDAGlobalAttr))
            qualify_function(repairs, functions.items[i], qualifiers);
}

// nvcc merges the qualifiers of a function's declarations, and gives a specialisation those of its
// template.
static void merge(Spot spot, CXCursor known) {
    Repairs *repairs = spot.repairs;
    Arena *arena = repairs->arena;
    const char *name = is_function(known) ? cursor_name(arena, known) : spot.token->text;
    CursorList found = declarations_of(repairs, name, known);
    if (any_has(arena, found, CXCursor_CUDADeviceAttr)) {
        bool is_host = any_has(arena, found, CXCursor_CUDAHostAttr);
        qualify(spot, is_host ? BOTH_SIDES : DEVICE_SIDE);
        qualify_all(repairs, found, is_host ? BOTH_SIDES : DEVICE_SIDE);
    } else if (any_has(arena, found, CXCursor_CUDAGlobalAttr) &&
               find_in_statement(spot.token, "template")) {
        qualify(spot, " __attribute__((global)) ");
    }
}

void merge_qualifiers(Spot spot) {
    merge(spot, clang_getCursor(spot.repairs->tree, spot.location));
}

void merge_qualifiers_of(Repairs *repairs, CXCursor function) {
    Spot spot = spot_at(repairs, clang_getCursorLocation(function));
    if (spot.token)
        merge(spot, function);
}

// clang finds no fault with `__device__ int f(); int f() {...}`, but sees two functions.
CursorList find_split_functions(const Repairs *repairs) {
    Arena *arena = repairs->arena;
    CursorList split = {0};
    Map firsts = {0};
    for (size_t i = 0; i < repairs->functions.count; i++) {
        const CXCursor *function = &repairs->functions.items[i];
        if (!clang_equalCursors(*function, clang_getCanonicalCursor(*function)) ||
            !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(*function)))
            continue;
        const char *usr = usr_of(arena, *function);
        const CXCursor *first = map_get(&firsts, usr);
        if (!first)
            map_put(arena, &firsts, usr, function);
        else if ((clang_Cursor_isNull(clang_getCursorDefinition(*first)) ||
                  clang_Cursor_isNull(clang_getCursorDefinition(*function))) &&
                 has_child(arena, *first, CXCursor_CUDADeviceAttr) !=
                     has_child(arena, *function, CXCursor_CUDADeviceAttr))
            PUSH(arena, split, *function);
    }
    return split;
}

// nvcc ignores the qualifiers of `Vec() = default;`.
void qualify_defaulted_members(Repairs *repairs) {
    for (size_t i = 0; i < repairs->functions.count; i++) {
        CXCursor function = repairs->functions.items[i];
        if (clang_CXXMethod_isDefaulted(function) &&
            clang_equalCursors(function, clang_getCanonicalCursor(function)) &&
            has_attribute(function, CXCursor_CUDADeviceAttr) !=
                has_attribute(function, CXCursor_CUDAHostAttr))
            qualify_function(repairs, function, BOTH_SIDES);
    }
}

static bool is_unevaluated(const Token *token) {
    static const char *const operators[] = {"sizeof", "decltype", "noexcept", "__typeof__",
                                            "typeof"};
    for (; token && !strchr(";{}", *token->text); token = token_previous(token)) {
        if (token_is(token, "(") && is_one_of(token[-1].text, operators, COUNT_OF(operators)))
            return true;
        if (token_is(token, ")"))
            token = token_partner(token);
    }
    return false;
}

static bool sides_may_differ(const Repairs *repairs) {
    FOR_EACH (const Copy, copy, repairs->copies)
        if (memmem(copy->text, copy->size, "__CUDA_ARCH__", strlen("__CUDA_ARCH__")))
            return true;
    return false;
}

// A function of the other side may be named where it is not called: in `decltype` and its kin, and
// as the constructor of a __shared__ object. And nvcc does not check the calls of host code while
// it compiles for the device, where __CUDA_ARCH__ may give a function other qualifiers.
// clang's notes show which functions it passed over.
void allow_other_side(Spot spot) {
    Repairs *repairs = spot.repairs;
    Arena *arena = repairs->arena;
    bool is_called = !is_unevaluated(spot.token) && !find_in_statement(spot.token, "__shared__");
    const char *wanted =
        is_called ? "call to __device__ function from __host__ function" : "not viable: call to __";
    if (is_called && !sides_may_differ(repairs))
        return;
    CXDiagnosticSet notes = clang_getChildDiagnostics(repairs->error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        const char *text = take_string(arena, clang_getDiagnosticSpelling(note));
        CXCursor callee = clang_getCursor(repairs->tree, clang_getDiagnosticLocation(note));
        if (!strstr(text, wanted) || !is_function(callee))
            continue;
        CursorList found = {0}, all = repairs->functions;
        for (size_t j = 0; j < all.count; j++)
            if (equals(usr_of(arena, all.items[j]), usr_of(arena, callee)))
                PUSH(arena, found, all.items[j]);
        qualify_all(repairs, found,
                    !is_called && is_device_only(arena, callee) ? NAMED_BY_HOST : BOTH_SIDES);
    }
}

bool is_device_only(Arena *arena, CXCursor function) {
    CursorList children = cursor_children(arena, function);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind == CXCursor_AnnotateAttr &&
            equals(cursor_name(arena, children.items[i]), DEVICE_ONLY_ANNOTATION))
            return true;
    return has_child(arena, function, CXCursor_CUDADeviceAttr) &&
           !has_child(arena, function, CXCursor_CUDAHostAttr);
}
