// Constructors. Clang writes out the implicit ones, with an initialiser for each base and member
// that needs one, in the order in which they run. Only trivial ones have no body.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/lists.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

static bool does_nothing(Importer *im, CXCursor constructor) {
    const FunctionFacts *facts = query_function(im->arena, definition_or_itself(im, constructor));
    if (facts->is_trivial)
        return !facts->copies;
    if (facts->parameters.count || facts->is_variadic || !exists(facts->body) ||
        query_statement(im->arena, facts->body)->parts.count ||
        parent_class(im, constructor)->facts->is_dynamic)
        return false;
    for (size_t i = 0; i < facts->initialisers.count; i++)
        if (!initialises_nothing(im, facts->initialisers.items[i].value))
            return false;
    return true;
}

bool initialises_nothing(Importer *im, CXCursor initialiser) {
    const Node *node = bare_node(im, initialiser);
    return node->kind == NODE_CONSTRUCT && !node->zeroes_first &&
           does_nothing(im, node->declaration);
}

static bool copies_bytes(Importer *im, CXCursor constructor) {
    const FunctionFacts *facts = query_function(im->arena, constructor);
    return facts->is_trivial && facts->copies;
}

// A temporary is built apart from its copy: what it is built from may lie where the copy goes.
static IrExpr *import_original(Importer *im, CXCursor original) {
    IrExpr *value = import_expr(im, original);
    return is_construction(value) ? place_of(im, value) : value;
}

// The first `size` bytes at `place` are the object's own.
static void construct_at(Importer *im, IrStmt *block, IrExpr *place, const Node *node, View view,
                         int64_t size) {
    if (node->zeroes_first)
        store_data(im, block, copy_expr(im, place), zero_of(im, view.part->type), size);
    FOR_EACH (Member, base, view.part->virtual_bases)
        if (node->zeroes_first && view.part == view.whole)
            store_data(im, block, virtual_base_place(im, copy_expr(im, place), view, base->base),
                       zero_of(im, base->type), base->base->facts->data_size);
    if (node->kind == NODE_INHERIT)
        append_expr(im, block,
                    forwarding_call(im, im->now.function,
                                    import_in_view(im, node->declaration, view),
                                    address_of(im, place), 1));
    else if (copies_bytes(im, node->declaration))
        store_data(im, block, place, import_original(im, node->operands.items[0]), size);
    else if (!does_nothing(im, node->declaration))
        append_expr(im, block,
                    call_function(im, import_in_view(im, node->declaration, view), place,
                                  import_arguments(im, node->operands)));
}

IrExpr *construction_of(Importer *im, const Node *node, CXType type) {
    if (is_array(type))
        return array_of(im, type, (IrExprList){0},
                        plain_value(construction_of(im, node, query_inner_type(type))));
    Class *class = class_of(im, type);
    if (node->zeroes_first && does_nothing(im, node->declaration))
        return with_destructor(im, zero_of(im, type), type);
    IrExpr *construction = new_construction(im, class->ir);
    construct_at(im, construction->body, ir_var(im->arena, construction->var), node,
                 complete_view(class), class->facts->size);
    return with_destructor(im, construction, type);
}

IrExpr *import_construction(Importer *im, const Node *node) {
    // Before C++17 such a copy is in the tree, and nvcc leaves it out.
    const Node *temporary =
        node->is_elidable ? temporary_behind(im, node->operands.items[0]) : NULL;
    return temporary ? import_expr(im, temporary->operand) : construction_of(im, node, node->type);
}

static IrExpr *self_place(Importer *im) {
    return ir_deref(im->arena, ir_var(im->arena, im->now.function->self));
}

static void initialise_base(Importer *im, IrStmt *block, Initialiser initialiser) {
    View view = im->now.function->view;
    Class *class = class_of(im, initialiser.base);
    IrExpr *place = self_place(im);
    if (initialiser.is_virtual) {
        place = virtual_base_place(im, place, view, class);
        view = view_of_base(view, &(Member){.base = class}, true);
    } else if (class != view.part) {
        const Member *base = direct_base(view.part, class);
        place = member_place(im, place, base);
        view = view_of_base(view, base, false);
    }
    const Node *node = bare_node(im, initialiser.value);
    if (node->kind == NODE_INHERIT || node->kind == NODE_CONSTRUCT)
        construct_at(im, block, place, node, view, class->facts->data_size);
    else
        store_data(im, block, place, import_expr(im, initialiser.value), class->facts->data_size);
}

static void initialise_member(Importer *im, IrStmt *block, Initialiser initialiser) {
    CursorList path = initialiser.members;
    CXCursor field = path.items[path.count - 1];
    IrExpr *object = self_place(im);
    for (size_t i = 0; i + 1 < path.count; i++)
        object = member_place(im, object, member_for(im, path.items[i]));
    if (initialises_nothing(im, initialiser.value))
        return;
    const Member *member = member_for(im, field);
    im->now.aggregate = (Object){object, parent_class(im, field)};
    store_member(im, block, copy_expr(im, object), member,
                 import_escaping(im, initialiser.value, member->type));
}

// Only the constructor of a whole object builds its virtual bases. The object gets its class
// between its bases and its members, and also before a base whose arguments may look for a virtual
// base.
void import_member_initialisers(Importer *im, Function *constructor) {
    IrStmt *body = constructor->ir->body;
    View view = constructor->view;
    bool has_class = false;
    for (size_t i = 0; i < constructor->facts->initialisers.count; i++) {
        Initialiser initialiser = constructor->facts->initialisers.items[i];
        if (initialiser.is_virtual && view.part != view.whole)
            continue;
        if (initialiser.members.count) {
            if (!has_class)
                set_class_ids(im, body, constructor);
            has_class = true;
            initialise_member(im, body, initialiser);
            continue;
        }
        if (!initialiser.is_virtual && view.part->virtual_bases.count &&
            bare_node(im, initialiser.value)->operands.count)
            set_class_ids(im, body, constructor);
        has_class = class_of(im, initialiser.base) == view.part;
        initialise_base(im, body, initialiser);
    }
    if (!has_class)
        set_class_ids(im, body, constructor);
}
