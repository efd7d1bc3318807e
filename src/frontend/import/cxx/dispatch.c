// OpenCL C has neither virtual tables nor pointers to functions. A class or a function is known by
// a 64-bit ID, and a dispatcher switches over all that the program constructs or takes the address
// of. An object has an ID wherever CUDA has a pointer to a virtual table.
#include "frontend/import/cxx/dispatch.h"

#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// One of the classes with an ID that an object consists of.
typedef struct {
    Class *class;
    int64_t offset;
    unsigned number; // as in Overrider
} Part;

// A class of which the program makes objects.
typedef struct {
    View view;
    LIST(Part *) parts;
    OverriderList overriders;
} Constructed;

// A function whose address the program takes.
typedef struct {
    Function *function;
    CXCursor cursor;
    const char *signature;
} Target;

typedef struct Dispatcher Dispatcher;
typedef IrExpr *PartAction(Importer *, const Dispatcher *, const Constructed *, const Part *);

struct Dispatcher {
    Function *function;
    PartAction *act;       // for objects: what it gives for one class, or NULL for no case
    CXCursor declaration;  // the method, or the operator delete
    Class *virtual_base;   // the one whose offset it gives
    const char *signature; // for pointers
};

struct Dispatch {
    LIST(Constructed *) constructed;
    LIST(Target *) targets;
    LIST(Dispatcher *) dispatchers;
    Map known;
};

struct Dispatch *new_dispatch(Importer *im) {
    return NEW(im->arena, struct Dispatch);
}

// It comes from the entity's name, so that all files of a program agree on it.
static const char *program_key(Importer *im, CXCursor entity) {
    const char *name = query_link_name(im->arena, entity);
    if (query_is_visible_outside(entity))
        return name;
    Location at = cursor_location(im->arena, clang_getCanonicalCursor(entity));
    return distinct_key(im, entity,
                        arena_printf(im->arena, "%s:%u:%u@%s", name, at.line, at.column,
                                     unit_of(im, entity)->request.id));
}

static IrExpr *id_for(Importer *im, const char *key, const char *name) {
    IrVar *id = map_get(&im->constants, key);
    if (!id) {
        id = ir_new_var(im->arena, arena_printf(im->arena, "ID_%s", name), ir_scalar(IR_ULONG),
                        IR_STORAGE_MACRO);
        id->init = ir_integer(im->arena, id->type, (int64_t)(XXH64(key, strlen(key), 0) >> 1 | 1));
        map_put(im->arena, &im->constants, key, id);
    }
    return ir_var(im->arena, id);
}

static void add_parts(Importer *im, Constructed *constructed, Class *class, int64_t offset,
                      bool is_virtual) {
    if (!class->facts->is_dynamic)
        return;
    Part part = {class, offset, !is_virtual};
    FOR_EACH (Part, earlier, constructed->parts) {
        if (earlier->class == class && is_virtual && !earlier->number)
            return;
        part.number += earlier->class == class && earlier->number && !is_virtual;
    }
    PUSH(im->arena, constructed->parts, arena_copy(im->arena, &part, sizeof part));
    for (size_t i = 0; i < class->facts->bases.count; i++) {
        BaseClass base = class->facts->bases.items[i];
        Class *inner = class_of(im, base.type);
        add_parts(im, constructed, inner,
                  base.is_virtual ? virtual_base_offset(constructed->view, inner)
                                  : offset + base.offset,
                  base.is_virtual);
    }
}

static const Constructed *note_constructed(Importer *im, View view) {
    const char *key = arena_printf(im->arena, "%p%s", (void *)view.part, view_key(im, view));
    Constructed *constructed = map_get(&im->dispatch->known, key);
    if (!constructed) {
        constructed = NEW(im->arena, Constructed);
        constructed->view = view;
        constructed->overriders = query_final_overriders(im->arena, view.part->type);
        add_parts(im, constructed, view.part, 0, false);
        map_put(im->arena, &im->dispatch->known, key, constructed);
        PUSH(im->arena, im->dispatch->constructed, constructed);
    }
    return constructed;
}

IrExpr *class_id(Importer *im, View view, int64_t offset) {
    note_constructed(im, view);
    const char *key = arena_printf(im->arena, "%s %lld in %s %lld",
                                   program_key(im, view.part->cursor), (long long)offset,
                                   program_key(im, view.whole->cursor), (long long)view.offset);
    return id_for(im, key, name_in_view(im, view.part->ir->record->name, view));
}

static IrExpr *id_place(Importer *im, IrExpr *object, const Class *class) {
    FOR_EACH (Member, member, class->members)
        if (member->base && member->base->facts->is_dynamic)
            return id_place(im, member_place(im, object, member), member->base);
    return ir_member(im->arena, object, class->class_id);
}

void set_class_ids(Importer *im, IrStmt *block, const Function *constructor_or_destructor) {
    View view = constructor_or_destructor->view;
    if (!view.part->facts->is_dynamic)
        return;
    const Constructed *constructed = note_constructed(im, view);
    FOR_EACH (Part, part, constructed->parts) {
        // A class shares its ID with the first of its bases that has one.
        size_t first = 0;
        while (constructed->parts.items[first]->offset != part->offset)
            first++;
        if (first != part_index)
            continue;
        IrExpr *object = offset_pointer(im, ir_var(im->arena, constructor_or_destructor->self),
                                        part->offset, part->class->ir);
        append_expr(im, block,
                    ir_assign(im->arena, id_place(im, ir_deref(im->arena, object), part->class),
                              class_id(im, view, part->offset)));
    }
}

// The dispatcher's object, which is `part`, as the class `to` at `offset` in the same object.
static IrExpr *self_as(Importer *im, const Dispatcher *dispatcher, const Part *part,
                       const Class *to, int64_t offset) {
    IrExpr *self = ir_var(im->arena, dispatcher->function->self);
    return with_mutable_members(im, offset_pointer(im, self, offset - part->offset, to->ir), to);
}

// An overrider may return a pointer or reference to a class that is derived from the declared one.
static IrExpr *as_declared_result(Importer *im, IrExpr *call, CXType given, CXType wanted) {
    if (!call->type->element || query_inner_type(given).kind != CXType_Record)
        return call;
    Class *derived = find_class(im, query_inner_type(given));
    if (derived == find_class(im, query_inner_type(wanted)))
        return call;
    return base_pointer(
        im, call, derived,
        query_base_path(im->arena, query_inner_type(given), query_inner_type(wanted)));
}

static IrExpr *call_overrider(Importer *im, const Dispatcher *dispatcher,
                              const Constructed *constructed, const Part *part) {
    const char *wanted = entity_key(im, dispatcher->declaration);
    const Overrider *found = constructed->overriders.items;
    while (found->method_number != part->number || !equals(entity_key(im, found->method), wanted))
        found++;
    if (clang_CXXMethod_isPureVirtual(found->overrider))
        return NULL;
    Function *callee = import_function(im, found->overrider);
    Part *const *owner = constructed->parts.items;
    while ((*owner)->class != callee->owner || (*owner)->number != found->overrider_number)
        owner++;
    IrExpr *self = self_as(im, dispatcher, part, callee->owner, (*owner)->offset);
    return as_declared_result(im, forwarding_call(im, dispatcher->function, callee, self, 1),
                              callee->result_type, query_inner_type(query_type(found->method)));
}

static IrExpr *destroy_whole(Importer *im, const Dispatcher *dispatcher,
                             const Constructed *constructed, const Part *part) {
    Class *class = constructed->view.part;
    if (class != constructed->view.whole)
        return NULL;
    IrExpr *call =
        destruction(im, class->type, ir_deref(im->arena, self_as(im, dispatcher, part, class, 0)));
    return call ? call : no_value(im);
}

static IrExpr *delete_whole(Importer *im, const Dispatcher *dispatcher,
                            const Constructed *constructed, const Part *part) {
    Class *class = constructed->view.part;
    IrExpr *destroy = destroy_whole(im, dispatcher, constructed, part);
    if (!destroy || clang_CXXRecord_isAbstract(class->cursor))
        return NULL;
    CXCursor deallocator = dispatcher->declaration;
    if (!exists(deallocator))
        deallocator = query_function(im->arena, definition_or_itself(im, class->facts->destructor))
                          ->deallocator;
    IrExpr *size = ir_integer(im->arena, ir_scalar(IR_ULONG), class->facts->size);
    return preceded_by(im, destroy,
                       deallocation(im, deallocator, self_as(im, dispatcher, part, class, 0), size,
                                    class->facts->alignment));
}

static IrExpr *give_offset(Importer *im, const Dispatcher *dispatcher,
                           const Constructed *constructed, const Part *part) {
    return ir_integer(im->arena, ir_scalar(IR_LONG),
                      virtual_base_offset(constructed->view, dispatcher->virtual_base) -
                          part->offset);
}

static void add_case(Importer *im, IrStmt *choice, IrExpr *id, IrExpr *result) {
    ir_append(im->arena, choice->body, ir_new_stmt(im->arena, IR_CASE, id));
    append_return(im, choice->body, result);
}

static void add_object_cases(Importer *im, const Dispatcher *dispatcher, IrStmt *choice) {
    const Function *function = dispatcher->function;
    choice->value = id_place(im, copy_expr(im, function->this_object.place), function->owner);
    FOR_EACH (Constructed, constructed, im->dispatch->constructed)
        FOR_EACH (Part, part, constructed->parts) {
            IrExpr *result = part->class == function->owner
                                 ? dispatcher->act(im, dispatcher, constructed, part)
                                 : NULL;
            if (result)
                add_case(im, choice, class_id(im, constructed->view, part->offset), result);
        }
}

// Classes of one name in the unnamed namespaces of two files give two functions one signature.
static bool fits_parameters(const IrExpr *call) {
    FOR_EACH (IrVar, parameter, call->function->parameters)
        if (!ir_same_type(parameter->type, call->operands.items[parameter_index]->type))
            return false;
    return true;
}

static void add_pointer_cases(Importer *im, const Dispatcher *dispatcher, IrStmt *choice) {
    Arena *arena = im->arena;
    IrVar *const *parameters = dispatcher->function->ir->parameters.items;
    bool is_method = parameters[0]->type->kind == IR_POINTER;
    choice->value = is_method ? pair_part(im, ir_var(arena, parameters[1]), METHOD_ID)
                              : ir_var(arena, parameters[0]);
    FOR_EACH (Target, target, im->dispatch->targets) {
        if (is_method != !!target->function->self ||
            !equals(target->signature, dispatcher->signature))
            continue;
        IrExpr *self =
            is_method ? moved_pointer(im, ir_var(arena, parameters[0]),
                                      pair_part(im, ir_var(arena, parameters[1]), METHOD_OFFSET),
                                      target->function->owner->ir)
                      : NULL;
        IrExpr *call =
            forwarding_call(im, dispatcher->function, target->function, self, 1 + is_method);
        if (fits_parameters(call))
            add_case(im, choice, function_address(im, target->cursor), call);
    }
}

static void build_dispatcher(Importer *im, Function *function) {
    Arena *arena = im->arena;
    const Dispatcher *dispatcher =
        map_get(&im->dispatch->known, arena_printf(arena, "%p", (void *)function));
    IrStmt *choice = ir_new_stmt(arena, IR_SWITCH, NULL);
    choice->body = ir_block(arena, NULL);
    (dispatcher->act ? add_object_cases : add_pointer_cases)(im, dispatcher, choice);
    function->ir->body = ir_block(arena, choice);
    // CUDA would fault here.
    append_expr(im, function->ir->body, call_rule(im, "__trap", ir_scalar(IR_VOID), NULL));
    if (function->ir->result->kind != IR_VOID)
        append_return(im, function->ir->body, ir_zero(arena, function->ir->result));
}

// `dispatcher.function` has its signature by now.
static Function *add_dispatcher(Importer *im, const char *key, Dispatcher dispatcher) {
    Dispatcher *kept = arena_copy(im->arena, &dispatcher, sizeof dispatcher);
    map_put(im->arena, &im->functions, key, kept->function);
    map_put(im->arena, &im->dispatch->known, arena_printf(im->arena, "%p", (void *)kept->function),
            kept);
    PUSH(im->arena, im->dispatch->dispatchers, kept);
    return kept->function;
}

Function *virtual_dispatcher(Importer *im, CXCursor method) {
    const char *key = arena_printf(im->arena, "virtual %s", entity_key(im, method));
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function = new_function(im, arena_printf(im->arena, "%s_virtual", entity_name(im, method)),
                            build_dispatcher);
    function->facts = query_function(im->arena, method);
    add_self(im, function, parent_class(im, method), function->facts->is_const,
             function->facts->is_volatile);
    declare_signature(im, function, query_type(method));
    PartAction *act = method.kind == CXCursor_Destructor ? destroy_whole : call_overrider;
    return add_dispatcher(im, key,
                          (Dispatcher){.function = function, .act = act, .declaration = method});
}

Function *deleting_dispatcher(Importer *im, Class *base, CXCursor deallocator) {
    const char *key = arena_printf(im->arena, "delete %p %d", (void *)base, exists(deallocator));
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function = new_function(im, arena_printf(im->arena, "%s_delete", base->ir->record->name),
                            build_dispatcher);
    add_self(im, function, base, false, false);
    return add_dispatcher(
        im, key,
        (Dispatcher){.function = function, .act = delete_whole, .declaration = deallocator});
}

Function *offset_dispatcher(Importer *im, Class *derived, Class *virtual_base) {
    const char *key =
        arena_printf(im->arena, "offset %p %p", (void *)derived, (void *)virtual_base);
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function = new_function(im,
                            arena_printf(im->arena, "%s_offset_of_%s", derived->ir->record->name,
                                         virtual_base->ir->record->name),
                            build_dispatcher);
    add_self(im, function, derived, true, false);
    function->ir->result = ir_scalar(IR_LONG);
    return add_dispatcher(
        im, key,
        (Dispatcher){.function = function, .act = give_offset, .virtual_base = virtual_base});
}

Function *pointer_dispatcher(Importer *im, CXType function_type, const IrType *self) {
    const char *signature = query_signature(im->arena, function_type);
    const char *key = arena_printf(im->arena, "pointer %s %p %d %p", signature,
                                   self ? (void *)self->element->record : NULL,
                                   self && self->element->is_const, function_type.data[1]);
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function = new_function(im, self ? "call_method" : "call_pointer", build_dispatcher);
    if (self)
        ir_add_parameter(im->arena, function->ir, "self", self);
    ir_add_parameter(im->arena, function->ir, self ? "method" : "function",
                     self ? method_pointer_type(im) : ir_scalar(IR_ULONG));
    declare_signature(im, function, function_type);
    return add_dispatcher(im, key, (Dispatcher){.function = function, .signature = signature});
}

Function *method_behind_pointer(Importer *im, CXCursor method) {
    return clang_CXXMethod_isVirtual(method) ? virtual_dispatcher(im, method)
                                             : import_function(im, method);
}

IrExpr *function_address(Importer *im, CXCursor function) {
    if (has_attribute(function, CXCursor_CUDAGlobalAttr))
        refuse(im, DIAG_DEVICE_LAUNCH, "the address of the kernel '%s' is taken in device code",
               qualified_name(im, function));
    const char *key = program_key(im, function);
    if (!map_get(&im->dispatch->known, key)) {
        Target target = {method_behind_pointer(im, function), function,
                         query_signature(im->arena, query_type(function))};
        PUSH(im->arena, im->dispatch->targets, arena_copy(im->arena, &target, sizeof target));
        map_put(im->arena, &im->dispatch->known, key, key);
    }
    return id_for(im, key, entity_name(im, function));
}

// A case may construct further classes, or take further addresses.
bool rebuild_dispatchers(Importer *im) {
    const struct Dispatch *dispatch = im->dispatch;
    for (size_t known = SIZE_MAX; known != dispatch->constructed.count + dispatch->targets.count;) {
        known = dispatch->constructed.count + dispatch->targets.count;
        FOR_EACH (Dispatcher, dispatcher, dispatch->dispatchers) {
            if (!dispatcher->function->is_built)
                continue;
            dispatcher->function->is_built = false;
            build_reachable(im, dispatcher->function->ir);
        }
    }
    return dispatch->dispatchers.count;
}
