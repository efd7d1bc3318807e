// Clang gives each conversion its path of bases. A base that is not virtual has a fixed offset.
// That of a virtual one depends on the class of the whole object, which its ID tells.
#include "frontend/import/cxx/bases.h"

#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

#include <assert.h>

View complete_view(Class *class) { return (View){class, class, 0}; }

View view_of_base(View derived, const Member *base, bool is_virtual) {
    if (!base->base->virtual_bases.count)
        return complete_view(base->base);
    return (View){base->base, derived.whole,
                  derived.offset +
                      (is_virtual ? virtual_base_offset(derived, base->base) : base->offset)};
}

const char *view_key(Importer *im, View view) {
    return view.part == view.whole ? ""
                                   : arena_printf(im->arena, " in %p at %lld", (void *)view.whole,
                                                  (long long)view.offset);
}

const char *name_in_view(Importer *im, const char *name, View view) {
    return view.part == view.whole
               ? name
               : arena_printf(im->arena, "%s_in_%s", name, view.whole->ir->record->name);
}

int64_t virtual_base_offset(View view, const Class *base) {
    size_t i = 0;
    while (view.whole->virtual_bases.items[i]->base != base)
        i++;
    return view.whole->virtual_bases.items[i]->offset - view.offset;
}

IrExpr *virtual_base_place(Importer *im, IrExpr *object, View view, const Class *base) {
    return ir_deref(im->arena, offset_pointer(im, address_of(im, object),
                                              virtual_base_offset(view, base), base->ir));
}

const Member *direct_base(const Class *derived, const Class *base) {
    size_t i = 0;
    while (derived->members.items[i]->base != base)
        i++;
    assert(i < derived->members.count);
    return derived->members.items[i];
}

int64_t path_offset(Importer *im, const Class *derived, BaseClassList path) {
    int64_t offset = 0;
    for (size_t i = 0; i < path.count; i++) {
        const Member *step = direct_base(derived, class_of(im, path.items[i].type));
        offset += step->offset;
        derived = step->base;
    }
    return offset;
}

IrExpr *base_object(Importer *im, IrExpr *object, Class *derived, BaseClassList path) {
    for (size_t i = 0; i < path.count; i++) {
        Class *base = class_of(im, path.items[i].type);
        if (!path.items[i].is_virtual) {
            object = member_place(im, object, direct_base(derived, base));
        } else if (object->kind == IR_VAR) {
            object = virtual_base_place(im, object, complete_view(derived), base);
        } else {
            IrStmt *body = ir_block(im->arena, NULL);
            IrExpr *whole = append_temporary(im, body, "object", address_of(im, object));
            IrExpr *offset = ir_call(im->arena, offset_dispatcher(im, derived, base)->ir,
                                     copy_expr(im, whole), NULL);
            object = ir_deref(im->arena,
                              new_sequence(im, body, moved_pointer(im, whole, offset, base->ir)));
        }
        derived = base;
    }
    return object;
}

static bool moves_pointer(Importer *im, const Class *derived, BaseClassList path) {
    for (size_t i = 0; i < path.count; i++)
        if (path.items[i].is_virtual)
            return true;
    return path_offset(im, derived, path) != 0;
}

static bool may_be_null(const Importer *im, const IrExpr *pointer) {
    bool is_this = im->now.function && pointer->var && pointer->var == im->now.function->self;
    return !is_this && !ir_takes_address(pointer);
}

// `derived` is the class at the start of the path, on whichever side of the conversion that is.
static IrExpr *convert_object(Importer *im, IrExpr *object, Class *derived, BaseClassList path,
                              bool is_to_base) {
    if (is_to_base)
        return base_object(im, object, derived, path);
    IrExpr *whole =
        offset_pointer(im, address_of(im, object), -path_offset(im, derived, path), derived->ir);
    return ir_deref(im->arena, with_mutable_members(im, whole, derived));
}

// A null pointer stays null.
static IrExpr *convert_pointer(Importer *im, IrExpr *pointer, Class *derived, BaseClassList path,
                               bool is_to_base, bool is_checked) {
    Arena *arena = im->arena;
    if (!is_checked || !may_be_null(im, pointer) || !moves_pointer(im, derived, path))
        return address_of(im,
                          convert_object(im, ir_deref(arena, pointer), derived, path, is_to_base));
    IrStmt *body = ir_block(arena, NULL);
    IrExpr *kept =
        pointer->kind == IR_VAR ? pointer : append_temporary(im, body, "object", pointer);
    IrExpr *moved = convert_pointer(im, copy_expr(im, kept), derived, path, is_to_base, false);
    return new_sequence(im, body,
                        ir_conditional(arena, ir_convert(arena, ir_scalar(IR_BOOL), kept), moved,
                                       ir_zero(arena, moved->type)));
}

IrExpr *base_pointer(Importer *im, IrExpr *pointer, Class *derived, BaseClassList path) {
    return convert_pointer(im, pointer, derived, path, true, true);
}

IrExpr *import_class_cast(Importer *im, const Node *node, IrExpr *operand) {
    bool is_to_base = node->cast == CAST_TO_BASE;
    CXType type = is_to_base ? query_type(node->operand) : node->type;
    if (type.kind == CXType_Pointer)
        return convert_pointer(im, operand, class_of(im, query_inner_type(type)), node->path,
                               is_to_base, !node->is_never_null);
    return convert_object(im, node->is_glvalue ? operand : as_construction(im, operand),
                          class_of(im, type), node->path, is_to_base);
}
