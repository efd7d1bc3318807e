// `new` and `delete`. The standard operators are malloc and free, and give null when the heap is
// full, as CUDA's do. A class's own operators are called like any function.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

enum { HEAP_ALIGNMENT = 16, WORD_SIZE = 8 };

static const IrType *void_pointer(Importer *im) { return pointer_to(im, ir_scalar(IR_VOID)); }

static IrExpr *word_before(Importer *im, const IrExpr *pointer) {
    return ir_deref(im->arena,
                    offset_pointer(im, copy_expr(im, pointer), -WORD_SIZE, ir_scalar(IR_ULONG)));
}

static IrStmt *unless_null(Importer *im, const IrExpr *pointer, IrStmt *body) {
    return ir_if(im->arena, ir_convert(im->arena, ir_scalar(IR_BOOL), copy_expr(im, pointer)), body,
                 NULL);
}

static bool is_standard_heap(Importer *im, CXCursor function) {
    if (!exists(function))
        return true;
    CXCursor definition = find_definition(im, function);
    return query_function(im->arena, function)->is_standard_heap &&
           (!exists(definition) || is_library_code(definition));
}

// A block that must be aligned further than the heap's is moved up, and has the distance before it.
static IrExpr *heap_allocation(Importer *im, IrExpr *size, int64_t alignment) {
    Arena *arena = im->arena;
    if (alignment <= HEAP_ALIGNMENT)
        return call_rule(im, "malloc", void_pointer(im), size);
    IrStmt *body = ir_block(arena, NULL), *align = ir_block(arena, NULL);
    IrExpr *block = append_temporary(
        im, body, "block",
        heap_allocation(im, ir_binary(arena, IR_OP_ADD, size, ulong_of(im, alignment)),
                        HEAP_ALIGNMENT));
    IrExpr *excess =
        ir_binary(arena, IR_OP_REM, ir_cast(arena, ir_scalar(IR_ULONG), copy_expr(im, block)),
                  ulong_of(im, alignment));
    IrExpr *distance = append_temporary(
        im, align, "distance", ir_binary(arena, IR_OP_SUB, ulong_of(im, alignment), excess));
    append_expr(im, align,
                ir_assign(arena, copy_expr(im, block),
                          moved_pointer(im, copy_expr(im, block), copy_expr(im, distance),
                                        ir_scalar(IR_VOID))));
    append_expr(im, align, ir_assign(arena, word_before(im, block), distance));
    ir_append(arena, body, unless_null(im, block, align));
    return new_sequence(im, body, block);
}

static IrExpr *allocation(Importer *im, const Node *node, IrExpr *size, int64_t alignment) {
    if (is_standard_heap(im, node->declaration))
        return heap_allocation(im, size, alignment);
    const FunctionFacts *facts = query_function(im->arena, node->declaration);
    if (facts->is_standard_placement)
        return import_expr(im, node->operands.items[0]);
    IrExprList arguments = {0}, placement = import_arguments(im, node->operands);
    PUSH(im->arena, arguments, size);
    if (facts->parameters.count > 1 + placement.count)
        PUSH(im->arena, arguments, ulong_of(im, alignment));
    FOR_EACH (IrExpr, argument, placement)
        PUSH(im->arena, arguments, argument);
    return call_function(im, import_function(im, node->declaration), NULL, arguments);
}

IrExpr *deallocation(Importer *im, CXCursor deallocator, IrExpr *pointer, IrExpr *size,
                     int64_t alignment) {
    Arena *arena = im->arena;
    bool is_standard = is_standard_heap(im, deallocator);
    if (is_standard && alignment > HEAP_ALIGNMENT)
        pointer =
            moved_pointer(im, pointer,
                          ir_unary(arena, IR_OP_NEGATE,
                                   ir_cast(arena, ir_scalar(IR_LONG), word_before(im, pointer))),
                          ir_scalar(IR_VOID));
    const IrType *object = ir_innermost(pointer->type->element);
    pointer = object->is_const || object->is_volatile
                  ? ir_new_expr(arena, IR_CAST, void_pointer(im), pointer, NULL)
                  : ir_convert(arena, void_pointer(im), pointer);
    if (is_standard)
        return call_rule(im, "free", ir_scalar(IR_VOID), pointer);
    CursorList parameters = query_function(arena, deallocator)->parameters;
    IrExprList arguments = {0};
    PUSH(arena, arguments, pointer);
    for (size_t i = 1; i < parameters.count; i++) {
        enum CXTypeKind kind = query_type(parameters.items[i]).kind;
        if (kind == CXType_Record)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "a destroying operator delete cannot be translated");
        PUSH(arena, arguments, kind == CXType_Enum ? ulong_of(im, alignment) : size);
    }
    return call_function(im, import_function(im, deallocator), NULL, arguments);
}

// As in the C++ ABI, an array whose length `delete[]` needs has it in the word before its start.
static int64_t cookie_size(Importer *im, const Node *node) {
    const Class *class = element_class(im, node->other_type);
    if (!node->is_array || (!node->is_sized && (!class || class->facts->has_trivial_destructor)))
        return 0;
    int64_t alignment = ir_align_of(import_type(im, node->other_type));
    return alignment > WORD_SIZE ? alignment : WORD_SIZE;
}

static IrExpr *array_size(Importer *im, IrExpr *count, const IrType *element, int64_t cookie) {
    IrExpr *size = ir_binary(im->arena, IR_OP_MUL, count, ulong_of(im, ir_size_of(element)));
    return cookie ? ir_binary(im->arena, IR_OP_ADD, size, ulong_of(im, cookie)) : size;
}

static void initialise_array(Importer *im, IrStmt *block, const IrExpr *array, IrExpr *count,
                             const Node *node) {
    Arena *arena = im->arena;
    const Node *initialiser = bare_node(im, node->initialiser);
    IrExprList listed = {0};
    if (initialiser->kind == NODE_STRING) {
        const Evaluated *units = query_first_value(arena, initialiser->cursor);
        FOR_EACH (const Evaluated, unit, units->parts)
            PUSH(arena, listed, import_evaluated(im, unit, node->other_type));
    }
    for (size_t i = 0; initialiser->kind == NODE_LIST && i < initialiser->operands.count; i++)
        PUSH(arena, listed, import_expr(im, initialiser->operands.items[i]));
    FOR_EACH (IrExpr, element, listed)
        store(im, block,
              ir_index(arena, copy_expr(im, array), ulong_of(im, (int64_t)element_index)), element);
    if (initialises_nothing(im, node->initialiser) ||
        (initialiser->kind == NODE_LIST && !exists(initialiser->operand)))
        return;
    IrExpr *i = NULL;
    IrStmt *body = append_loop(im, block, ulong_of(im, (int64_t)listed.count), count, &i);
    store(im, body, ir_index(arena, copy_expr(im, array), i),
          initialiser->kind == NODE_LIST        ? import_expr(im, initialiser->operand)
          : initialiser->kind == NODE_CONSTRUCT ? construction_of(im, initialiser, node->other_type)
                                                : zero_of(im, node->other_type));
}

IrExpr *import_new(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    const IrType *type = value_type(im, node->other_type);
    bool is_placed = query_function(arena, node->declaration)->is_standard_placement;
    int64_t cookie = is_placed ? 0 : cookie_size(im, node);
    IrStmt *body = ir_block(arena, NULL), *setup = ir_block(arena, NULL);
    IrExpr *size = ulong_of(im, ir_size_of(type)), *count = NULL;
    bool is_raw = !cookie && !(is_placed && node->is_array) &&
                  (!exists(node->initialiser) || initialises_nothing(im, node->initialiser));
    if (node->is_array) {
        count = ir_convert(arena, size->type, import_expr(im, node->operand));
        count = is_raw ? count : append_temporary(im, body, "count", count);
        size = array_size(im, is_raw ? count : copy_expr(im, count), type, cookie);
    }
    IrExpr *object =
        ir_cast(arena, pointer_to(im, type), allocation(im, node, size, ir_align_of(type)));
    if (is_raw)
        return object;
    object = append_temporary(im, body, "object", object);
    if (cookie) {
        append_expr(im, setup,
                    ir_assign(arena, copy_expr(im, object),
                              offset_pointer(im, copy_expr(im, object), cookie, type)));
        append_expr(im, setup, ir_assign(arena, word_before(im, object), copy_expr(im, count)));
    }
    if (exists(node->initialiser) && node->is_array)
        initialise_array(im, setup, object, count, node);
    else if (exists(node->initialiser))
        store(im, setup, ir_deref(arena, copy_expr(im, object)),
              import_expr(im, node->initialiser));
    bool may_be_null = !node->is_never_null || is_standard_heap(im, node->declaration);
    FOR_EACH (IrStmt, stmt, setup->statements)
        if (!may_be_null)
            ir_append(arena, body, stmt);
    if (may_be_null && setup->statements.count)
        ir_append(arena, body, unless_null(im, object, setup));
    return new_sequence(im, body, object);
}

IrExpr *import_delete(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    const IrType *type = import_type(im, node->other_type);
    Class *class = element_class(im, node->other_type);
    CXCursor destructor = class ? class->facts->destructor : clang_getNullCursor();
    IrExpr *object = import_expr(im, node->operand);
    // free takes a null pointer too.
    if ((!class || class->facts->has_trivial_destructor) && ir_align_of(type) <= HEAP_ALIGNMENT &&
        !node->is_sized && is_standard_heap(im, node->declaration))
        return deallocation(im, node->declaration, object, NULL, ir_align_of(type));
    IrStmt *body = ir_block(arena, NULL), *teardown = ir_block(arena, NULL);
    object = append_temporary(im, body, "object", object);
    ir_append(arena, body, unless_null(im, object, teardown));
    if (!node->is_array && exists(destructor) && clang_CXXMethod_isVirtual(destructor)) {
        Function *dispatcher = deleting_dispatcher(
            im, class, node->is_global ? node->declaration : clang_getNullCursor());
        append_expr(im, teardown,
                    ir_call(arena, dispatcher->ir,
                            ir_new_expr(arena, IR_CAST, dispatcher->self->type, object, NULL),
                            NULL));
        return new_sequence(im, body, NULL);
    }
    int64_t cookie = cookie_size(im, node);
    IrExpr *size = ulong_of(im, ir_size_of(type));
    if (cookie) {
        IrExpr *count = append_temporary(im, teardown, "count", word_before(im, object));
        size = array_size(im, copy_expr(im, count), type, cookie);
        int64_t per_element = class ? ir_size_of(type) / ir_size_of(class->ir) : 1;
        if (class && class->needs_destructor)
            append_expr(im, teardown,
                        array_destruction(im, class, copy_expr(im, object),
                                          per_element == 1 ? count
                                                           : ir_binary(arena, IR_OP_MUL, count,
                                                                       ulong_of(im, per_element))));
        object = offset_pointer(im, object, -cookie, ir_scalar(IR_CHAR));
    } else if (!node->is_array) {
        append_expr(im, teardown,
                    destruction(im, node->other_type, ir_deref(arena, copy_expr(im, object))));
    }
    append_expr(im, teardown, deallocation(im, node->declaration, object, size, ir_align_of(type)));
    return new_sequence(im, body, NULL);
}
