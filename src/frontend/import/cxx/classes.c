// Lays classes out as C records with CUDA's offsets, and finds bases and members within an object.
#include "frontend/import/importer.h"

#include <string.h>

static void note_methods(Importer *im, Class *class) {
    CursorList methods = record_methods(im->arena, class->type);
    for (size_t i = 0; i < methods.count; i++) {
        CXCursor method = methods.items[i];
        class->is_polymorphic |= clang_CXXMethod_isVirtual(method);
        if (clang_CXXMethod_isDefaulted(method) || clang_CXXMethod_isDeleted(method))
            continue;
        if (method.kind == CXCursor_Destructor) {
            CXCursor body = written_body(im, find_definition(im, method));
            class->needs_destructor |=
                clang_Cursor_isNull(body) || cursor_children(im->arena, body).count;
        }
        class->has_constructors |= method.kind == CXCursor_Constructor;
        if (clang_CXXConstructor_isCopyConstructor(method) ||
            clang_CXXConstructor_isMoveConstructor(method))
            class->copies_bitwise = false;
        if (clang_CXXMethod_isCopyAssignmentOperator(method) ||
            clang_CXXMethod_isMoveAssignmentOperator(method))
            class->assigns_bitwise = false;
    }
}

static void add_member(Importer *im, Class *class, Member *member) {
    PUSH(im->arena, class->members, member);
    const Class *part = member->is_decayed ? NULL : element_class(im, member->type);
    if (!part)
        return;
    class->copies_bitwise &= part->copies_bitwise;
    class->assigns_bitwise &= part->assigns_bitwise;
    class->needs_destructor |= part->needs_destructor && !class->ir->record->is_union;
    class->has_mutable |= part->has_mutable;
    class->is_polymorphic |= member->base && part->is_polymorphic;
}

static Member *new_data_member(Importer *im, const Class *class, CXCursor cursor) {
    Member *member = NEW(im->arena, Member);
    *member = (Member){.cursor = cursor,
                       .type = clang_getCursorType(cursor),
                       .name = cursor_name(im->arena, cursor)};
    int64_t bit_offset = clang_Cursor_getOffsetOfField(cursor);
    member->offset = bit_offset / 8;
    const IrType *type = try_import_type(im, member->type);
    if (class->is_closure) {
        // A capture has no name, but its location is that of a use of the variable.
        member->name = identifier_at(im, text_spelled_at(im, clang_getCursorLocation(cursor)));
        const char *printed = is_array(member->type) ? pretty_printed(im, cursor) : "]";
        member->is_decayed = type && (!strchr(printed, ']') || strstr(printed, "(*"));
    } else {
        member->is_anonymous = !*member->name || strchr(member->name, '(');
    }
    int64_t size = is_reference(member->type) ? 8 : clang_Type_getSizeOf(member->type);
    if (member->is_decayed) {
        type = decayed_type(im, type);
    } else if (!type || (size > 0 && ir_size_of(type) != size)) {
        // Host-only members keep their room, so that the others can be used.
        member->is_opaque = true;
        type = ir_array(im->arena, ir_scalar(IR_UCHAR), size > 0 ? size : 0);
    }
    const char *name = member->is_anonymous                             ? "inner"
                       : !*member->name || equals(member->name, "this") ? "outer"
                                                                        : member->name;
    member->field = NEW(im->arena, IrField);
    *member->field = (IrField){
        .name = is_library_code(cursor) ? name + strspn(name, "_") : name,
        .type = ir_qualified(im->arena, type, false, ir_innermost(type)->is_volatile),
        .bit_offset = bit_offset,
        .bit_width = clang_Cursor_isBitField(cursor) ? clang_getFieldDeclBitWidth(cursor) : 0};
    if (!class->is_closure && !member->is_anonymous)
        member->field->comments = declaration_comments(im, cursor);
    return member;
}

static int64_t data_size_of(Importer *im, const Member *member) {
    const Class *part = member->is_decayed ? NULL : find_class(im, member->type);
    if (part)
        return part->data_size;
    const IrField *field = member->field;
    return field->bit_width ? (field->bit_offset % 8 + field->bit_width + 7) / 8
                            : ir_size_of(field->type);
}

// Whether another member lies in the padding of this one, as the C++ ABI allows.
static bool is_overlapped(const Class *class, const Member *member) {
    if (class->ir->record->is_union || member->field->type->kind != IR_RECORD)
        return false;
    int64_t end = member->offset + member->field->type->record->size;
    FOR_EACH (Member, other, class->members) {
        bool is_empty_base = other->base && !other->base->data_size;
        if (other != member && !is_empty_base && other->offset >= member->offset &&
            other->offset < end)
            return true;
    }
    return end > class->ir->record->size;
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

static void lay_out(Importer *im, Class *class) {
    IrRecord *record = class->ir->record;
    bool needs_class_id = class->is_polymorphic;
    FOR_EACH (Member, member, class->members) {
        needs_class_id &= !member->base || !member->base->is_polymorphic;
        int64_t size = data_size_of(im, member);
        if (size && member->offset + size > class->data_size)
            class->data_size = member->offset + size;
        if (!(member->base && !size) && !is_overlapped(class, member)) {
            add_field(im, record, member->field);
            continue;
        }
        FOR_EACH (IrField, inner, member->field->type->record->fields) {
            IrField *flattened = arena_copy(im->arena, inner, sizeof *inner);
            flattened->bit_offset += member->offset * 8;
            if (size)
                add_field(im, record, flattened);
        }
        member->field = NULL;
    }
    if (needs_class_id) {
        // It takes the room of the pointer to the virtual table.
        IrField class_id = {.name = "class_id", .type = ir_scalar(IR_ULONG)};
        add_field(im, record, arena_copy(im->arena, &class_id, sizeof class_id));
        class->data_size = class->data_size > 8 ? class->data_size : 8;
    }
}

// Our own `float4` and its kin are OpenCL's vectors wherever the two agree in layout.
static void recognise_vector(Importer *im, const Class *class) {
    IrRecord *record = class->ir->record;
    size_t count = record->fields.count;
    if (!is_library_code(class->cursor) || (count != 2 && count != 4) ||
        record->alignment != record->size)
        return;
    const char *name = cursor_name(im->arena, class->cursor);
    const IrField *first = record->fields.items[0];
    bool is_named_by_count = (size_t)(name[strcspn(name, "24")] - '0') == count;
    if (is_named_by_count && name[0] != '_' && !class->has_constructors &&
        equals(first->name, "x") && first->type->kind <= IR_DOUBLE) {
        record->is_vector = true;
        record->name = arena_printf(im->arena, "%s%zu", ir_scalar_name(first->type->kind), count);
    }
}

static void define_class(Importer *im, Class *class, CursorList bases) {
    for (size_t i = 0; i < bases.count; i++) {
        Member *member = NEW(im->arena, Member);
        *member = (Member){
            .cursor = bases.items[i], .type = canonical_type_of(bases.items[i]), .name = ""};
        member->base = find_class(im, member->type);
        member->offset = clang_getOffsetOfBase(class->cursor, bases.items[i]) / 8;
        member->field = NEW(im->arena, IrField);
        *member->field =
            (IrField){.name = bases.count == 1 ? "base"
                                               : arena_printf(im->arena, "base_%s",
                                                              member->base->ir->record->name),
                      .type = member->base->ir,
                      .bit_offset = member->offset * 8};
        add_member(im, class, member);
    }
    CursorList fields = record_fields(im->arena, class->type);
    for (size_t i = 0; i < fields.count; i++) {
        if (clang_Cursor_isBitField(fields.items[i]) && !*cursor_name(im->arena, fields.items[i]))
            continue;
        class->has_mutable |= clang_CXXField_isMutable(fields.items[i]);
        add_member(im, class, new_data_member(im, class, fields.items[i]));
    }
    note_methods(im, class);
    class->copies_bitwise &= !class->is_polymorphic;
    class->assigns_bitwise &= !class->is_polymorphic;
    lay_out(im, class);
    recognise_vector(im, class);
}

static bool has_virtual_base(Importer *im, CXType type) {
    CursorList bases = record_bases(im->arena, type);
    for (size_t i = 0; i < bases.count; i++)
        if (clang_isVirtualBase(bases.items[i]) ||
            has_virtual_base(im, clang_getCursorType(bases.items[i])))
            return true;
    return false;
}

// Names a class and sizes it. Its members wait until something needs more than a pointer to it, as
// they may contain a class that is still being laid out.
static Class *declare_class(Importer *im, CXType type) {
    if (clang_getCanonicalType(type).kind != CXType_Record)
        return NULL;
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    CXCursor cursor = clang_getTypeDeclaration(type);
    const char *key = entity_key(im, cursor);
    Class *class = map_get(&im->classes, key);
    if (class || has_virtual_base(im, type))
        return class;
    IrRecord *record = NEW(im->arena, IrRecord);
    class = NEW(im->arena, Class);
    *class = (Class){.type = type,
                     .cursor = cursor,
                     .ir = ir_record_type(im->arena, record),
                     .copies_bitwise = true,
                     .assigns_bitwise = true};
    class->is_closure = strstr(cursor_name(im->arena, cursor), "(lambda") != NULL;
    map_put(im->arena, &im->classes, key, class);
    long long size = clang_Type_getSizeOf(type);
    *record = (IrRecord){.name = entity_name(im, cursor),
                         .size = size < 0 ? 1 : size,
                         .alignment = size < 0 ? 1 : clang_Type_getAlignOf(type),
                         .is_union = cursor.kind == CXCursor_UnionDecl,
                         .is_complete = size >= 0,
                         .location = locate(im, cursor)};
    if (!class->is_closure)
        record->comments = declaration_comments(im, cursor);
    if (record->is_complete)
        PUSH(im->arena, im->declared_classes, class);
    return class;
}

static void complete_class(Importer *im, Class *class) {
    if (class->is_defined || !class->ir->record->is_complete)
        return;
    class->is_defined = true;
    int pointer_depth = im->pointer_depth;
    im->pointer_depth = 0;
    im->open_classes++;
    define_class(im, class, record_bases(im->arena, class->type));
    im->pointer_depth = pointer_depth;
    im->open_classes--;
    while (!im->open_classes && im->declared_classes.count)
        complete_class(im, im->declared_classes.items[--im->declared_classes.count]);
}

Class *find_class(Importer *im, CXType type) {
    Class *class = declare_class(im, type);
    if (class && !(im->open_classes && im->pointer_depth))
        complete_class(im, class);
    return class;
}

Class *class_of(Importer *im, CXType type) {
    Class *class = find_class(im, type);
    if (!class)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "'%s' cannot be used as a class in device code",
               take_string(im->arena, clang_getTypeSpelling(type)));
    return class;
}

Class *parent_class(Importer *im, CXCursor member) {
    return class_of(im, clang_getCursorType(clang_getCursorSemanticParent(member)));
}

Class *element_class(Importer *im, CXType type) {
    while (is_array(type))
        type = element_of(type);
    return find_class(im, type);
}

bool is_passed_by_address(Importer *im, CXType type) {
    const Class *class = find_class(im, type);
    return class && (!class->copies_bitwise || class->needs_destructor);
}

// A field's children are also its array bounds and template arguments; the printed form tells.
CXCursor default_initialiser(Importer *im, const Member *member) {
    CursorList children = member->base || member->is_anonymous
                              ? (CursorList){0}
                              : cursor_expressions(im->arena, member->cursor);
    const char *printed = children.count ? pretty_printed(im, member->cursor) : "";
    if (!strstr(printed, " = ") && !ends_with(printed, "}"))
        return clang_getNullCursor();
    if (clang_Cursor_isBitField(member->cursor) && children.count < 2)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the default value of the bit-field '%s' cannot be read; set it in a constructor",
               member->name);
    return children.items[children.count - 1];
}

IrExpr *offset_pointer(Importer *im, IrExpr *pointer, int64_t bytes, const IrType *target) {
    Arena *arena = im->arena;
    const IrType *source = pointer->type->element;
    if (bytes) {
        const IrType *byte =
            ir_qualified(arena, ir_scalar(IR_CHAR), source->is_const, source->is_volatile);
        pointer = ir_cast(arena, ir_pointer(arena, byte, IR_SPACE_UNKNOWN), pointer);
        pointer = ir_binary(arena, bytes < 0 ? IR_OP_SUB : IR_OP_ADD, pointer,
                            ir_integer(arena, ir_scalar(IR_INT), bytes < 0 ? -bytes : bytes));
    }
    return ir_cast(arena,
                   ir_pointer(arena,
                              ir_qualified(arena, target, source->is_const, source->is_volatile),
                              IR_SPACE_UNKNOWN),
                   pointer);
}

IrExpr *member_place(Importer *im, IrExpr *object, const Member *member) {
    if (!ir_is_place(object) && (is_lvalue(object) || !member->field || is_construction(object) ||
                                 member->field->type->kind == IR_ARRAY))
        object = place_of(im, object);
    if (member->field)
        return ir_member(im->arena, object, member->field);
    return ir_deref(im->arena, offset_pointer(im, address_of(im, object), member->offset,
                                              import_type(im, member->type)));
}

static size_t count_paths(Importer *im, const Class *from, const Class *to) {
    size_t count = from == to;
    FOR_EACH (Member, member, from->members)
        if (member->base || member->is_anonymous)
            count += count_paths(im, class_of(im, member->type), to);
    return count;
}

bool derives_from(const Class *derived, const Class *base) {
    FOR_EACH (Member, member, derived->members)
        if (member->base && (member->base == base || derives_from(member->base, base)))
            return true;
    return false;
}

// The member of `from` that holds `to`, as a base or an anonymous struct.
static const Member *step_towards(Importer *im, const Class *from, const Class *to) {
    // libclang does not show the path of a conversion.
    if (count_paths(im, from, to) == 1 || !to->data_size)
        FOR_EACH (Member, member, from->members)
            if ((member->base || member->is_anonymous) &&
                count_paths(im, class_of(im, member->type), to))
                return member;
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "cannot tell which '%s' within '%s' is meant; cast to the direct base class first",
           qualified_name(im, to->cursor), qualified_name(im, from->cursor));
}

int64_t base_offset(Importer *im, const Class *derived, const Class *base) {
    if (derived == base)
        return 0;
    const Member *step = step_towards(im, derived, base);
    return step->offset + base_offset(im, class_of(im, step->type), base);
}

IrExpr *convert_object(Importer *im, IrExpr *object, Class *from, Class *to) {
    if (derives_from(to, from))
        return ir_deref(im->arena, offset_pointer(im, address_of(im, object),
                                                  -base_offset(im, to, from), to->ir));
    while (from != to) {
        const Member *step = step_towards(im, from, to);
        object = member_place(im, object, step);
        from = class_of(im, step->type);
    }
    return object;
}

IrExpr *field_place(Importer *im, IrExpr *object, Class *object_class, CXCursor field) {
    Class *owner = parent_class(im, field);
    const char *name = cursor_name(im->arena, field);
    FOR_EACH (Member, member, owner->members) {
        if (member->base || (member->is_anonymous ? identity(member->cursor) != identity(field)
                                                  : !equals(member->name, name)))
            continue;
        if (member->is_opaque)
            break;
        IrExpr *place = member_place(im, convert_object(im, object, object_class, owner), member);
        return is_reference(member->type) ? ir_deref(im->arena, place) : place;
    }
    refuse(im, DIAG_UNSUPPORTED_TYPE, "the type of '%s' cannot be used in device code", name);
}
