// A base class becomes a field, unless the C++ ABI lets other members lie in its padding. C cannot
// say that, so its fields are then copied into the derived class, and it is reached by its offset,
// as empty and virtual bases are.
#include "frontend/import/cxx/classes.h"

#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/source.h"
#include "frontend/import/types.h"

static Member *new_base(Importer *im, BaseClass base, bool is_only) {
    Member *member = NEW(im->arena, Member);
    *member = (Member){.type = base.type,
                       .name = "",
                       .offset = base.offset,
                       .may_overlap = true,
                       .base = find_class(im, base.type)};
    if (base.is_virtual)
        return member;
    member->field = NEW(im->arena, IrField);
    *member->field = (IrField){
        .name =
            is_only ? "base" : arena_printf(im->arena, "base_%s", member->base->ir->record->name),
        .type = member->base->ir,
        .bit_offset = base.offset * 8};
    return member;
}

static const char *field_name(Importer *im, const Class *class, DataMember data) {
    if (class->facts->is_closure)
        return exists(data.captured) ? local_name(im, data.captured) : "outer";
    return data.is_anonymous ? "inner" : local_name(im, data.cursor);
}

static Member *new_data_member(Importer *im, const Class *class, DataMember data) {
    Member *member = NEW(im->arena, Member);
    *member = (Member){.type = data.type,
                       .name = field_name(im, class, data),
                       .offset = data.bit_offset / 8,
                       .index = data.index,
                       .may_overlap = data.may_overlap};
    const IrType *type = try_import_type(im, data.type);
    int64_t size = is_reference(data.type) ? 0 : clang_Type_getSizeOf(data.type);
    if (!type || (size > 0 && ir_size_of(type) != size) || (data.bit_width && type->record)) {
        member->is_opaque = true;
        size = data.bit_width ? (data.bit_offset % 8 + data.bit_width) / 8 : size;
        type = ir_array(im->arena, ir_scalar(IR_UCHAR), size > 0 ? size : 0);
    }
    member->field = NEW(im->arena, IrField);
    *member->field =
        (IrField){.name = member->name,
                  .type = ir_qualified(im->arena, type, false, ir_innermost(type)->is_volatile),
                  .bit_offset = member->is_opaque ? member->offset * 8 : data.bit_offset,
                  .bit_width = member->is_opaque ? 0 : data.bit_width};
    if (!class->facts->is_closure && !data.is_anonymous)
        member->field->comments = declaration_comments(im, data.cursor);
    return member;
}

static bool takes_no_room(Importer *im, const Member *member) {
    return member->may_overlap && find_class(im, member->type)->facts->is_empty;
}

static bool starts_within(Importer *im, const Member *member, const Member *other) {
    return other != member && !takes_no_room(im, other) && other->offset >= member->offset &&
           other->offset < member->offset + ir_size_of(member->field->type);
}

static bool is_overlapped(Importer *im, const Class *class, const Member *member) {
    if (!member->may_overlap || class->facts->is_union)
        return false;
    FOR_EACH (Member, other, class->members)
        if (starts_within(im, member, other))
            return true;
    FOR_EACH (Member, other, class->virtual_bases)
        if (starts_within(im, member, other))
            return true;
    return (member->base && member->base->virtual_bases.count) ||
           member->offset + ir_size_of(member->field->type) > class->facts->size;
}

static void add_field(Importer *im, IrRecord *record, IrField *field) {
    PUSH(im->arena, record->fields, field);
    IrField **fields = record->fields.items;
    for (size_t i = record->fields.count - 1;
         i > 0 && fields[i - 1]->bit_offset > field->bit_offset; i--) {
        fields[i] = fields[i - 1];
        fields[i - 1] = field;
    }
}

// Adds the fields within `whole`, which has its offset in `record`. A record among them that
// reaches past the first `data_size` bytes has padding that is used as well.
static void flatten(Importer *im, IrRecord *record, Member *member, const IrField *whole,
                    int64_t data_size) {
    if (whole->type->record->is_union)
        return;
    FOR_EACH (IrField, inner, whole->type->record->fields) {
        IrField *field = arena_copy(im->arena, inner, sizeof *inner);
        field->bit_offset += whole->bit_offset;
        field->is_flattened = true;
        int64_t left = data_size - inner->bit_offset / 8;
        if (field->type->record && ir_size_of(field->type) > left) {
            flatten(im, record, member, field, left);
        } else {
            add_field(im, record, field);
            PUSH(im->arena, member->flattened, field);
        }
    }
}

static void lay_out(Importer *im, Class *class) {
    IrRecord *record = class->ir->record;
    bool needs_class_id = class->facts->is_dynamic;
    FOR_EACH (Member, member, class->members) {
        needs_class_id &= !member->base || !member->base->facts->is_dynamic;
        bool is_empty = takes_no_room(im, member);
        if (!is_empty && !is_overlapped(im, class, member)) {
            add_field(im, record, member->field);
            continue;
        }
        if (!is_empty)
            flatten(im, record, member, member->field,
                    find_class(im, member->type)->facts->data_size);
        member->field = NULL;
    }
    if (needs_class_id) {
        class->class_id = NEW(im->arena, IrField);
        *class->class_id = (IrField){.name = "class_id", .type = ir_scalar(IR_ULONG)};
        add_field(im, record, class->class_id);
    }
}

// Our own `float4` and its kin are OpenCL's vectors wherever the two agree in every respect.
static void recognise_vector(Importer *im, const Class *class) {
    static const char *const components[] = {"x", "y", "z", "w"};
    IrRecord *record = class->ir->record;
    size_t count = record->fields.count;
    if (!is_library_code(class->cursor) || (count != 2 && count != 4) || record->is_union ||
        record->alignment != record->size || !class->facts->is_aggregate ||
        *cursor_name(im->arena, class->cursor) == '_')
        return;
    const IrType *part = record->fields.items[0]->type;
    bool is_vector = part->kind > IR_BOOL && part->kind <= IR_DOUBLE &&
                     !class->facts->bases.count &&
                     ir_size_of(part) * (int64_t)count == record->size;
    FOR_EACH (IrField, field, record->fields)
        is_vector &= equals(field->name, components[field_index]) && !field->bit_width &&
                     field->type->kind == part->kind && !field->type->is_volatile;
    record->is_vector = is_vector;
    if (is_vector)
        record->name = arena_printf(im->arena, "%s%zu", ir_scalar_name(part->kind), count);
}

static void recognise_small_real(Importer *im, const Class *class) {
    const char *name = is_library_code(class->cursor) ? qualified_name(im, class->cursor) : "";
    class->ir->record->is_half = equals(name, "__half") || equals(name, "__half_raw");
    class->ir->record->is_bfloat16 =
        equals(name, "__nv_bfloat16") || equals(name, "__nv_bfloat16_raw");
}

// A destructor with an empty body needs no call, unless that of a member does.
static bool has_own_destruction(Importer *im, const Class *class) {
    CXCursor destructor = class->facts->destructor;
    if (class->facts->has_trivial_destructor || !exists(destructor) ||
        clang_CXXMethod_isDefaulted(destructor) || clang_CXXMethod_isDeleted(destructor))
        return false;
    CXCursor definition = clang_getCursorDefinition(destructor);
    CXCursor body = exists(definition) ? query_function(im->arena, definition)->body : definition;
    return !exists(body) || query_statement(im->arena, body)->parts.count;
}

static void note_member(Importer *im, Class *class, const Member *member) {
    const Class *part = element_class(im, member->type);
    class->needs_destructor |= part && part->needs_destructor && !class->facts->is_union;
    class->holds_class_id |= part && part->holds_class_id;
    class->holds_member_pointer |= holds_member_pointer(im, member->type);
}

static void define_class(Importer *im, Class *class) {
    const ClassFacts *facts = class->facts;
    for (size_t i = 0; i < facts->virtual_bases.count; i++)
        PUSH(im->arena, class->virtual_bases, new_base(im, facts->virtual_bases.items[i], false));
    for (size_t i = 0; i < facts->bases.count; i++)
        if (!facts->bases.items[i].is_virtual)
            PUSH(im->arena, class->members,
                 new_base(im, facts->bases.items[i], facts->bases.count == 1));
    for (size_t i = 0; i < facts->members.count; i++)
        PUSH(im->arena, class->members, new_data_member(im, class, facts->members.items[i]));
    class->holds_class_id = facts->is_dynamic;
    class->needs_destructor = has_own_destruction(im, class);
    FOR_EACH (Member, member, class->members)
        note_member(im, class, member);
    FOR_EACH (Member, member, class->virtual_bases)
        note_member(im, class, member);
    lay_out(im, class);
    compare_with_host_layout(im, class);
    recognise_vector(im, class);
    recognise_small_real(im, class);
}

static void describe_class(Importer *im, Class *class, CXType type, const ClassFacts *facts) {
    class->type = type;
    class->cursor = clang_getTypeDeclaration(type);
    class->facts = facts;
    *class->ir->record = (IrRecord){.name = entity_name(im, class->cursor),
                                    .size = facts->is_complete ? facts->size : 1,
                                    .alignment = facts->is_complete ? facts->alignment : 1,
                                    .is_union = facts->is_union,
                                    .is_complete = facts->is_complete,
                                    .location = locate(im, class->cursor)};
    if (!facts->is_closure)
        class->ir->record->comments = declaration_comments(im, class->cursor);
    if (facts->is_complete)
        PUSH(im->arena, im->declared_classes, class);
}

// C programs often give one name to different structs in different files.
static bool may_be_same(const ClassFacts *a, const ClassFacts *b) {
    if (!a->is_complete || !b->is_complete)
        return true;
    bool is_same = a->size == b->size && a->members.count == b->members.count;
    for (size_t i = 0; is_same && i < a->members.count; i++)
        is_same = a->members.items[i].type.kind == b->members.items[i].type.kind &&
                  a->members.items[i].bit_offset == b->members.items[i].bit_offset;
    return is_same;
}

// Names a class and sizes it. Its members wait until something needs more than a pointer to it, as
// they may contain a class that is still being laid out.
static Class *declare_class(Importer *im, CXType type) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    CXCursor cursor = clang_getTypeDeclaration(type);
    const char *own_key = arena_printf(im->arena, "%p", identity(cursor));
    Class *class = map_get(&im->classes, own_key);
    if (class)
        return class;
    const ClassFacts *facts = query_class(im->arena, type);
    const char *key = entity_key(im, cursor);
    class = map_get(&im->classes, key);
    if (!class || !may_be_same(class->facts, facts)) {
        bool is_first = !class;
        class = NEW(im->arena, Class);
        class->ir = ir_record_type(im->arena, NEW(im->arena, IrRecord));
        if (is_first)
            map_put(im->arena, &im->classes, key, class);
    }
    map_put(im->arena, &im->classes, own_key, class);
    if (!class->facts || (facts->is_complete && !class->facts->is_complete))
        describe_class(im, class, type, facts);
    return class;
}

static void complete_class(Importer *im, Class *class) {
    if (class->is_defined || !class->ir->record->is_complete)
        return;
    class->is_defined = true;
    int pointer_depth = im->pointer_depth;
    im->pointer_depth = 0;
    im->open_classes++;
    define_class(im, class);
    im->pointer_depth = pointer_depth;
    im->open_classes--;
    while (!im->open_classes && im->declared_classes.count)
        complete_class(im, im->declared_classes.items[--im->declared_classes.count]);
}

Class *find_class(Importer *im, CXType type) {
    Class *class = type.kind == CXType_Record ? declare_class(im, type) : NULL;
    if (class && !(im->open_classes && im->pointer_depth))
        complete_class(im, class);
    return class;
}

Class *class_of(Importer *im, CXType type) {
    Class *class = find_class(im, type);
    if (!class || !class->facts->is_complete)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "'%s' cannot be used as a class in device code",
               type_name(im, type));
    if (class->obstacle)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "'%s' would have another layout than on the host: %s",
               type_name(im, type), class->obstacle);
    return class;
}

Class *parent_class(Importer *im, CXCursor member) {
    return class_of(im, query_type(clang_getCursorSemanticParent(member)));
}

Class *element_class(Importer *im, CXType type) { return find_class(im, innermost_element(type)); }

bool is_passed_by_address(Importer *im, CXType type) {
    const Class *class = find_class(im, type);
    return class && class->facts->is_passed_by_address;
}

bool holds_member_pointer(Importer *im, CXType type) {
    const Class *class = element_class(im, type);
    return class ? class->holds_member_pointer : is_member_pointer(innermost_element(type));
}

IrExpr *with_mutable_members(Importer *im, IrExpr *pointer, const Class *class) {
    const IrType *object = pointer->type->element;
    if (!class->facts->has_mutable || !object->is_const)
        return pointer;
    const IrType *type =
        pointer_to(im, ir_qualified(im->arena, object, false, object->is_volatile));
    return ir_new_expr(im->arena, IR_CAST, type, pointer, NULL);
}

const Member *member_for(Importer *im, CXCursor field) {
    unsigned index = query_member_index(field);
    const Class *owner = parent_class(im, field);
    FOR_EACH (Member, member, owner->members)
        if (!member->base && member->index == index && !member->is_opaque)
            return member;
    refuse(im, DIAG_UNSUPPORTED_TYPE, "the type of '%s' cannot be used in device code",
           cursor_name(im->arena, field));
}

IrExpr *member_place(Importer *im, IrExpr *object, const Member *member) {
    if (!member->field)
        return ir_deref(im->arena, offset_pointer(im, address_of(im, object), member->offset,
                                                  import_type(im, member->type)));
    // C can take a member of a member of a call's result, but not the address of an array there.
    if (object->kind != IR_MEMBER || member->field->type->kind == IR_ARRAY)
        object = place_of(im, object);
    return ir_member(im->arena, object, member->field);
}

void store_member(Importer *im, IrStmt *block, IrExpr *object, const Member *member,
                  IrExpr *value) {
    IrExpr *place = member_place(im, object, member);
    store_data(im, block, place, value,
               member->may_overlap ? class_of(im, member->type)->facts->data_size : INT64_MAX);
}
