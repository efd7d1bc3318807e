// Virtual calls and function pointers. OpenCL C has neither, so a class or a function is known by a
// 64-bit ID, and a dispatcher switches over all that the program constructs or takes the address
// of.
#include "frontend/import/importer.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// The ID comes from the name, so that all files of a program agree on it.
static IrExpr *id_of(Importer *im, CXCursor entity, int64_t offset) {
    // Lambdas of one function can share a USR, but not a mangled name.
    const char *usr = take_string(im->arena, is_function(entity) ? clang_Cursor_getMangling(entity)
                                                                 : clang_getCursorUSR(entity));
    if (is_function(entity) && clang_getCursorLinkage(entity) != CXLinkage_External)
        usr = arena_printf(im->arena, "%s@%s", usr, unit_of(im, entity)->request.id);
    const char *key = arena_printf(im->arena, "%s %lld", usr, (long long)offset);
    IrVar *id = map_get(&im->constants, key);
    if (!id) {
        id = ir_new_var(im->arena, arena_printf(im->arena, "ID_%s", entity_name(im, entity)),
                        ir_scalar(IR_ULONG), IR_STORAGE_MACRO);
        id->init = ir_integer(im->arena, id->type, (int64_t)(XXH64(key, strlen(key), 0) >> 1 | 1));
        map_put(im->arena, &im->constants, key, id);
    }
    return ir_var(im->arena, id);
}

// A polymorphic class has its ID at its start, where CUDA has the pointer to the virtual table.
static IrExpr *id_place(Importer *im, IrExpr *object, const Class *class) {
    FOR_EACH (Member, member, class->members)
        if (member->base && member->base->is_polymorphic)
            return id_place(im, member_place(im, object, member), member->base);
    return ir_member(im->arena, object, class->ir->record->fields.items[0]);
}

static void set_ids_within(Importer *im, IrStmt *block, const Class *whole, const Class *part,
                           IrExpr *object, int64_t offset) {
    bool is_root = true;
    FOR_EACH (Member, member, part->members) {
        if (member->base && member->base->is_polymorphic) {
            set_ids_within(im, block, whole, member->base,
                           member_place(im, again(im, object), member), offset + member->offset);
            is_root = false;
        }
    }
    if (is_root)
        run(im, block,
            ir_assign(im->arena, id_place(im, object, part), id_of(im, whole->cursor, offset)));
}

void set_class_ids(Importer *im, IrStmt *block, Class *class, IrVar *self) {
    if (!class->is_polymorphic)
        return;
    if (!class->is_constructed)
        PUSH(im->arena, im->constructed_classes, class);
    class->is_constructed = true;
    set_ids_within(im, block, class, class, ir_deref(im->arena, ir_var(im->arena, self)), 0);
}

static bool overrides(Importer *im, CXCursor method, CXCursor wanted) {
    CXCursor *overridden = NULL;
    unsigned count = 0;
    bool found = equals(entity_key(im, method), entity_key(im, wanted));
    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        found |= overrides(im, overridden[i], wanted);
    clang_disposeOverriddenCursors(overridden);
    return found;
}

typedef struct {
    const Class *whole;
    CXCursor method; // the final overrider so far
    Class *owner;
    int64_t owner_offset;
} Target;

// Passes the dispatcher's parameters on. The first one is the object or the function's ID.
static void add_case(Importer *im, Function *dispatcher, IrExpr *id, IrExpr *call, CXType result) {
    Arena *arena = im->arena;
    IrStmt *cases = dispatcher->ir->body->statements.items[0]->body;
    ir_append(arena, cases, ir_new_stmt(arena, IR_CASE, id));
    if (call && call->kind == IR_CALL)
        FOR_EACH (IrVar, parameter, dispatcher->ir->parameters)
            if (parameter_index)
                PUSH(arena, call->operands, ir_var(arena, parameter));
    CXType wanted = clang_getResultType(dispatcher->type);
    if (!call || dispatcher->ir->result->kind == IR_VOID) {
        run(im, cases, call);
        call = NULL;
    } else if (!clang_equalTypes(result, wanted)) {
        call = is_reference(wanted)
                   ? address_of(im, convert_value(im, ir_deref(arena, call), pointee_of(result),
                                                  pointee_of(wanted)))
                   : convert_value(im, call, result, wanted);
    }
    ir_append(arena, cases, ir_new_stmt(arena, IR_RETURN, call));
}

static void add_virtual_case(Importer *im, Function *dispatcher, Target target, int64_t offset) {
    Arena *arena = im->arena;
    IrExpr *id = id_of(im, target.whole->cursor, offset);
    IrExpr *self = offset_pointer(im, ir_var(arena, dispatcher->self), target.owner_offset - offset,
                                  target.owner->ir);
    if (dispatcher->cursor.kind == CXCursor_Destructor) {
        if (dispatcher->is_deleting && offset)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "a '%s' cannot be deleted through a base that is not its first",
                   qualified_name(im, target.whole->cursor));
        add_case(im, dispatcher, id, destruction(im, target.owner->type, ir_deref(arena, self)),
                 clang_getResultType(dispatcher->type));
    } else if (!clang_CXXMethod_isPureVirtual(target.method)) {
        Function *callee = import_function(im, target.method);
        add_case(im, dispatcher, id, ir_call(arena, callee->ir, self, NULL),
                 clang_getResultType(callee->type));
    }
}

static void add_virtual_cases(Importer *im, Function *dispatcher, Target target, Class *part,
                              int64_t offset) {
    CursorList methods = record_methods(im->arena, part->type);
    for (size_t i = 0; i < methods.count && !target.owner; i++)
        if (dispatcher->cursor.kind == CXCursor_Destructor ||
            overrides(im, methods.items[i], dispatcher->cursor))
            target = (Target){target.whole, methods.items[i], part, offset};
    if (part == dispatcher->owner && target.owner)
        add_virtual_case(im, dispatcher, target, offset);
    FOR_EACH (Member, member, part->members)
        if (member->base)
            add_virtual_cases(im, dispatcher, target, member->base, offset + member->offset);
}

static void build_dispatcher(Importer *im, Function *dispatcher) {
    Arena *arena = im->arena;
    IrExpr *first = ir_var(arena, dispatcher->ir->parameters.items[0]);
    IrStmt *choice = ir_new_stmt(
        arena, IR_SWITCH,
        dispatcher->owner ? id_place(im, ir_deref(arena, first), dispatcher->owner) : first);
    choice->body = ir_block(arena, NULL);
    dispatcher->ir->body = ir_block(arena, choice);
    if (dispatcher->owner) {
        FOR_EACH (Class, class, im->constructed_classes)
            add_virtual_cases(im, dispatcher, (Target){.whole = class}, class, 0);
    } else {
        FOR_EACH (Function, target, im->address_taken)
            if (same_parameters(target->type, dispatcher->type) &&
                same_unqualified(clang_getResultType(target->type),
                                 clang_getResultType(dispatcher->type)))
                add_case(im, dispatcher, id_of(im, target->cursor, 0),
                         ir_call(arena, target->ir, NULL, NULL),
                         clang_getResultType(dispatcher->type));
    }
    // CUDA would fault here.
    const Rule *trap = rules_find(im->unit->rules, RULE_DEVICE, "__trap");
    if (trap)
        run(im, dispatcher->ir->body, rule_expr(im, trap, ir_scalar(IR_VOID), (IrExprList){0}));
    if (dispatcher->ir->result->kind != IR_VOID)
        ir_append(arena, dispatcher->ir->body,
                  ir_new_stmt(arena, IR_RETURN, ir_zero(arena, dispatcher->ir->result)));
}

static Function *find_dispatcher(Importer *im, const char *key, const char *name, CXCursor method,
                                 CXType type) {
    Function *dispatcher = map_get(&im->functions, key);
    if (dispatcher)
        return dispatcher;
    dispatcher = new_function(im, name, NULL, build_dispatcher);
    dispatcher->cursor = method;
    dispatcher->type = type;
    if (clang_Cursor_isNull(method))
        ir_add_parameter(im->arena, dispatcher->ir, "function", ir_scalar(IR_ULONG));
    else
        dispatcher->owner = parent_class(im, method);
    declare_signature(im, dispatcher);
    map_put(im->arena, &im->functions, key, dispatcher);
    PUSH(im->arena, im->dispatchers, dispatcher);
    return dispatcher;
}

Function *virtual_dispatcher(Importer *im, CXCursor method) {
    return find_dispatcher(im, arena_printf(im->arena, "virtual %s", entity_key(im, method)),
                           arena_printf(im->arena, "%s_virtual", entity_name(im, method)), method,
                           canonical_type_of(method));
}

Function *pointer_dispatcher(Importer *im, CXType function_type) {
    return find_dispatcher(im, take_string(im->arena, clang_getTypeSpelling(function_type)),
                           "call_pointer", clang_getNullCursor(), function_type);
}

static IrExpr *take_address(Importer *im, Function *function) {
    if (!function->is_address_taken)
        PUSH(im->arena, im->address_taken, function);
    function->is_address_taken = true;
    return id_of(im, function->cursor, 0);
}

IrExpr *function_address(Importer *im, CXCursor cursor) {
    if (find_annotation(im->arena, cursor, RULE_ANNOTATION) ||
        has_attribute(cursor, CXCursor_CUDAGlobalAttr) ||
        (cursor.kind == CXCursor_CXXMethod && !clang_CXXMethod_isStatic(cursor)))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the address of '%s' cannot be taken; wrap it in a device function",
               qualified_name(im, cursor));
    return take_address(im, import_function(im, cursor));
}

// A closure that converts to a function captures nothing, so any object of its class will do.
static void build_lambda_function(Importer *im, Function *function) {
    Arena *arena = im->arena;
    Function *body = import_function(im, function->cursor);
    IrExpr *call = ir_call(arena, body->ir, address_of(im, ir_zero(arena, body->owner->ir)), NULL);
    FOR_EACH (IrVar, parameter, function->ir->parameters)
        PUSH(arena, call->operands, ir_var(arena, parameter));
    ir_append(arena, function->ir->body,
              ir_new_stmt(arena, call->type->kind == IR_VOID ? IR_EXPR : IR_RETURN, call));
}

IrExpr *lambda_address(Importer *im, const Class *closure, CXType function_type) {
    CursorList bodies = methods_named(im, closure, "operator()");
    for (size_t i = 0; i < bodies.count; i++) {
        if (!same_parameters(canonical_type_of(bodies.items[i]), function_type))
            continue;
        const char *key = arena_printf(im->arena, "lambda %s", entity_key(im, bodies.items[i]));
        Function *function = map_get(&im->functions, key);
        if (!function) {
            function =
                new_function(im, arena_printf(im->arena, "%s_function", closure->ir->record->name),
                             NULL, build_lambda_function);
            function->cursor = bodies.items[i];
            function->type = function_type;
            declare_signature(im, function);
            map_put(im->arena, &im->functions, key, function);
        }
        return take_address(im, function);
    }
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "this lambda cannot become a function pointer; write it as a function");
}

// A target may construct further classes, or take further addresses.
void rebuild_dispatchers(Importer *im) {
    for (size_t known = SIZE_MAX;
         known != im->constructed_classes.count + im->address_taken.count;) {
        known = im->constructed_classes.count + im->address_taken.count;
        FOR_EACH (Function, dispatcher, im->dispatchers) {
            dispatcher->is_built = false;
            build_reachable(im, dispatcher->ir);
        }
    }
}
