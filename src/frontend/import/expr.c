// Expressions: the dispatch on their kind, names, members and operators.
#include "frontend/import/importer.h"

static const IrOp binary_ops[] = {
    [CXBinaryOperator_Mul] = IR_OP_MUL,
    [CXBinaryOperator_Div] = IR_OP_DIV,
    [CXBinaryOperator_Rem] = IR_OP_REM,
    [CXBinaryOperator_Add] = IR_OP_ADD,
    [CXBinaryOperator_Sub] = IR_OP_SUB,
    [CXBinaryOperator_Shl] = IR_OP_SHL,
    [CXBinaryOperator_Shr] = IR_OP_SHR,
    [CXBinaryOperator_LT] = IR_OP_LT,
    [CXBinaryOperator_GT] = IR_OP_GT,
    [CXBinaryOperator_LE] = IR_OP_LE,
    [CXBinaryOperator_GE] = IR_OP_GE,
    [CXBinaryOperator_EQ] = IR_OP_EQ,
    [CXBinaryOperator_NE] = IR_OP_NE,
    [CXBinaryOperator_And] = IR_OP_AND,
    [CXBinaryOperator_Xor] = IR_OP_XOR,
    [CXBinaryOperator_Or] = IR_OP_OR,
    [CXBinaryOperator_LAnd] = IR_OP_LOGICAL_AND,
    [CXBinaryOperator_LOr] = IR_OP_LOGICAL_OR,
    [CXBinaryOperator_MulAssign] = IR_OP_MUL,
    [CXBinaryOperator_DivAssign] = IR_OP_DIV,
    [CXBinaryOperator_RemAssign] = IR_OP_REM,
    [CXBinaryOperator_AddAssign] = IR_OP_ADD,
    [CXBinaryOperator_SubAssign] = IR_OP_SUB,
    [CXBinaryOperator_ShlAssign] = IR_OP_SHL,
    [CXBinaryOperator_ShrAssign] = IR_OP_SHR,
    [CXBinaryOperator_AndAssign] = IR_OP_AND,
    [CXBinaryOperator_XorAssign] = IR_OP_XOR,
    [CXBinaryOperator_OrAssign] = IR_OP_OR,
    [CXBinaryOperator_Comma] = IR_OP_COMMA,
};

static const IrOp unary_ops[] = {
    [CXUnaryOperator_PostInc] = IR_OP_POST_INC, [CXUnaryOperator_PostDec] = IR_OP_POST_DEC,
    [CXUnaryOperator_PreInc] = IR_OP_PRE_INC,   [CXUnaryOperator_PreDec] = IR_OP_PRE_DEC,
    [CXUnaryOperator_Plus] = IR_OP_PLUS,        [CXUnaryOperator_Minus] = IR_OP_NEGATE,
    [CXUnaryOperator_Not] = IR_OP_COMPLEMENT,   [CXUnaryOperator_LNot] = IR_OP_NOT,
    [CXUnaryOperator_Coawait] = IR_OP_NONE,
};

CXCursor unwrapped(Importer *im, CXCursor cursor) {
    // The value of a template parameter is a nameless DeclRefExpr around its argument.
    while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr ||
           (cursor.kind == CXCursor_DeclRefExpr &&
            !clang_isDeclaration(clang_getCursorReferenced(cursor).kind))) {
        CursorList children = cursor_children(im->arena, cursor);
        if (children.count != 1 || !clang_isExpression(children.items[0].kind) ||
            names_only_types(im, cursor, children.items[0]))
            break;
        cursor = children.items[0];
    }
    return cursor;
}

static IrExpr *import_last_child(Importer *im, CXCursor cursor) {
    CursorList children = cursor_expressions(im->arena, cursor);
    return children.count ? import_expr(im, children.items[children.count - 1])
                          : import_number(im, cursor);
}

static IrExpr *import_name(Importer *im, CXCursor cursor, CXCursor declaration) {
    switch (declaration.kind) {
    case CXCursor_EnumConstantDecl:
        return convert_value(im, named_constant(im, declaration), clang_getCursorType(cursor),
                             clang_getCursorType(cursor));
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
        return function_address(im, declaration);
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
    case CXCursor_UnexposedDecl:
        return import_variable(im, declaration);
    case CXCursor_OverloadedDeclRef:
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell which '%s' is meant; cast it to its type",
               cursor_name(im->arena, declaration));
    default:
        return import_last_child(im, cursor);
    }
}

IrExpr *import_this(Importer *im, Class **object_class) {
    if (im->initialised) {
        *object_class = im->initialised_class;
        return ir_var(im->arena, im->initialised->var);
    }
    const Function *function = im->current;
    if (!function || !function->self)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "'this' cannot be translated here");
    if (function->owner->is_closure)
        return captured_this(im, object_class);
    *object_class = function->owner;
    return ir_deref(im->arena, ir_var(im->arena, function->self));
}

// Template arguments are children too, but none of those is an object or points to one.
static CXCursor object_cursor(Importer *im, CXCursor member_reference) {
    CursorList children = cursor_expressions(im->arena, member_reference);
    for (size_t i = 0; i < children.count; i++) {
        CXType type = canonical_type_of(children.items[i]);
        if (type.kind == CXType_Record || pointee_of(type).kind == CXType_Record)
            return children.items[i];
    }
    return clang_getNullCursor();
}

IrExpr *import_object(Importer *im, CXCursor member_reference, Class **object_class) {
    CXCursor cursor = object_cursor(im, member_reference);
    if (clang_Cursor_isNull(cursor))
        return import_this(im, object_class);
    CXType type = canonical_type_of(cursor);
    IrExpr *object = import_expr(im, cursor);
    *object_class = class_of(im, type.kind == CXType_Record ? type : pointee_of(type));
    return type.kind == CXType_Record ? object : ir_deref(im->arena, object);
}

IrExpr *after_object(Importer *im, CXCursor member_reference, IrExpr *value) {
    CXCursor object = object_cursor(im, member_reference);
    if (clang_Cursor_isNull(object) || unwrapped(im, object).kind == CXCursor_DeclRefExpr ||
        unwrapped(im, object).kind == CXCursor_CXXThisExpr)
        return value;
    IrExpr *effects = ir_cast(im->arena, ir_scalar(IR_VOID), import_expr(im, object));
    return ir_binary(im->arena, IR_OP_COMMA, effects, value);
}

static IrExpr *import_member(Importer *im, CXCursor cursor) {
    CXCursor member = clang_getCursorReferenced(cursor),
             object_name = unwrapped(im, object_cursor(im, cursor));
    if (member.kind != CXCursor_FieldDecl)
        return after_object(im, cursor, import_name(im, cursor, member));
    IrExpr *builtin = object_name.kind == CXCursor_DeclRefExpr
                          ? builtin_variable(im, clang_getCursorReferenced(object_name),
                                             cursor_name(im->arena, member))
                          : NULL;
    if (builtin)
        return builtin;
    Class *object_class = NULL;
    IrExpr *object = import_object(im, cursor, &object_class);
    return field_place(im, object, object_class, member);
}

static IrExpr *import_unary(Importer *im, CXCursor cursor) {
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
    CXCursor child = cursor_expressions(im->arena, cursor).items[0];
    if (kind == CXUnaryOperator_AddrOf && is_member_pointer(clang_getCursorType(cursor)))
        return import_member_pointer(im, cursor, clang_getCursorReferenced(child));
    IrExpr *operand = import_expr(im, child);
    if (kind == CXUnaryOperator_Extension || is_function_type(clang_getCursorType(child)) ||
        is_function_type(clang_getCursorType(cursor)))
        return operand;
    if (kind == CXUnaryOperator_AddrOf)
        return address_of(im, operand);
    if (kind == CXUnaryOperator_Deref) {
        import_type(im, clang_getCursorType(cursor));
        return ir_deref(im->arena, operand);
    }
    if (kind == CXUnaryOperator_Real || kind == CXUnaryOperator_Imag)
        return complex_part(im, operand, kind == CXUnaryOperator_Imag);
    IrOp op = unary_ops[kind];
    if (op == IR_OP_NEGATE && is_complex(im, operand->type))
        return complex_operation(im, IR_OP_MUL, operand,
                                 ir_integer(im->arena, ir_scalar(IR_INT), -1));
    if (!op || operand->type->kind == IR_RECORD)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this operator cannot be translated");
    if (op == IR_OP_PLUS && operand->type->kind == IR_POINTER)
        return as_rvalue(im, operand);
    return ir_unary(im->arena, op, op >= IR_OP_PRE_INC ? target_of(im, operand) : operand);
}

static IrExpr *import_assignment(Importer *im, IrOp op, IrExpr *left, IrExpr *right) {
    left = target_of(im, left);
    if (op && is_complex(im, left->type)) {
        IrStmt *body = ir_block(im->arena, NULL);
        right = keep(im, body, "operand", right);
        left = ir_deref(im->arena, keep(im, body, "target", address_of(im, left)));
        return new_sequence(
            im, body,
            ir_assign(im->arena, left,
                      convert_complex(im, complex_operation(im, op, again(im, left), right),
                                      left->type)));
    }
    IrExpr *assignment = ir_assign(im->arena, left, right);
    assignment->op = op;
    return assignment;
}

// The constant of a comparison category, such as std::strong_ordering::less, or NULL.
static IrExpr *ordering(Importer *im, const Class *category, const char *name) {
    CursorList constants = definitions_named(im, name);
    for (size_t i = 0; i < constants.count; i++)
        if (constants.items[i].kind == CXCursor_VarDecl && is_library_code(constants.items[i]) &&
            same_unqualified(clang_getCursorType(constants.items[i]), category->type))
            return import_variable(im, constants.items[i]);
    return NULL;
}

static IrExpr *import_three_way(Importer *im, CXCursor cursor) {
    static const struct {
        IrOp op;
        const char *name;
    } outcomes[] = {{IR_OP_EQ, "equivalent"}, {IR_OP_GT, "greater"}, {IR_OP_LT, "less"}};
    CursorList sides = cursor_expressions(im->arena, cursor);
    const Class *category = class_of(im, clang_getCursorType(cursor));
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *left = keep(im, body, "left", import_expr(im, sides.items[0]));
    IrExpr *right = keep(im, body, "right", import_expr(im, sides.items[1]));
    IrExpr *result = ordering(im, category, "unordered");
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        IrExpr *outcome = ordering(im, category, outcomes[i].name);
        if (!outcome)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "the operator '<=>' cannot be translated here");
        IrExpr *test = ir_binary(im->arena, outcomes[i].op, again(im, left), again(im, right));
        result = result ? ir_conditional(im->arena, test, outcome, result) : outcome;
    }
    return as_rvalue(im, new_sequence(im, body, result));
}

static IrExpr *import_binary(Importer *im, CXCursor cursor) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    IrOp op = binary_ops[kind];
    if (kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI)
        return import_member_access(im, cursor);
    if (kind == CXBinaryOperator_Cmp)
        return import_three_way(im, cursor);
    if (!op && kind != CXBinaryOperator_Assign)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "the operator '%s' cannot be translated",
               take_string(im->arena, clang_getBinaryOperatorKindSpelling(kind)));
    CursorList children = cursor_expressions(im->arena, cursor);
    IrExpr *left = import_expr(im, children.items[0]);
    // Library code guards what only the host or the compiler can run in this way.
    if (left->kind == IR_INTEGER && is_library_code(cursor) &&
        op == (left->integer ? IR_OP_LOGICAL_OR : IR_OP_LOGICAL_AND))
        return left;
    IrExpr *right = import_expr(im, children.items[1]);
    if (kind >= CXBinaryOperator_Assign && kind != CXBinaryOperator_Comma)
        return import_assignment(im, op, left, right);
    if (op != IR_OP_COMMA && (is_complex(im, left->type) || is_complex(im, right->type)))
        return complex_operation(im, op, left, right);
    if (op == IR_OP_COMMA && is_construction(right)) {
        ir_insert(im->arena, right->body, 0, ir_new_stmt(im->arena, IR_EXPR, left));
        return right;
    }
    IrExpr *result = ir_binary(im->arena, op, left, right);
    if (op < IR_OP_LT) {
        bool left_points = left->type->kind == IR_POINTER,
             right_points = right->type->kind == IR_POINTER;
        result->type = ir_unqualified(im->arena, left_points == right_points
                                                     ? import_type(im, clang_getCursorType(cursor))
                                                 : left_points ? left->type
                                                               : right->type);
    }
    return result;
}

static IrExpr *import_conditional(Importer *im, CXCursor cursor) {
    Arena *arena = im->arena;
    CursorList children = cursor_expressions(arena, cursor);
    IrExpr *condition = import_expr(im, children.items[0]);
    IrExpr *yes = import_expr(im, children.items[1]), *no = import_expr(im, children.items[2]);
    if (yes->type->kind == IR_ARRAY)
        return ir_deref(arena,
                        ir_conditional(arena, condition, address_of(im, yes), address_of(im, no)));
    if (!is_construction(plain_value(yes)) && !is_construction(plain_value(no)))
        return ir_conditional(arena, condition, yes, no);
    IrExpr *result = new_construction(im, yes->type);
    IrStmt *choice = ir_if(arena, condition, ir_block(arena, NULL), ir_block(arena, NULL));
    store(im, choice->body, ir_var(arena, result->var), yes);
    store(im, choice->otherwise, ir_var(arena, result->var), no);
    ir_append(arena, result->body, choice);
    return finish_construction(im, result, clang_getCursorType(cursor));
}

static IrExpr *import_subscript(Importer *im, CXCursor cursor) {
    CursorList children = cursor_expressions(im->arena, cursor);
    IrExpr *first = import_expr(im, children.items[0]),
           *second = import_expr(im, children.items[1]);
    import_type(im, clang_getCursorType(cursor));
    if (ir_is_integer(first->type))
        return ir_index(im->arena, second, first);
    return ir_index(im->arena, first->type->kind == IR_ARRAY ? place_of(im, first) : first, second);
}

static IrExpr *import_statement_expr(Importer *im, CXCursor cursor) {
    IrStmt *body = ir_block(im->arena, NULL);
    import_block(im, body, cursor_children(im->arena, cursor).items[0]);
    FOR_EACH (IrStmt, stmt, body->statements)
        if (stmt->kind == IR_CLEANUP)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "objects with destructors in a statement expression cannot be translated");
    IrExpr *value = NULL;
    if (canonical_type_of(cursor).kind != CXType_Void) {
        IrStmtList *statements = &body->statements;
        if (!statements->count || statements->items[statements->count - 1]->kind != IR_EXPR)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "this statement expression cannot be translated");
        value = statements->items[--statements->count]->value;
    }
    IrExpr *sequence = new_sequence(im, body, value);
    sequence->has_parentheses = true;
    return sequence;
}

static IrExpr *import_node(Importer *im, CXCursor cursor) {
    Class *object_class = NULL;
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_GNUNullExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_ConceptSpecializationExpr:
    case CXCursor_RequiresExpr:
        return import_number(im, cursor);
    case CXCursor_UnaryExpr:
        return import_sizeof(im, cursor);
    case CXCursor_StringLiteral:
        return import_string(im, cursor);
    case CXCursor_CXXNullPtrLiteralExpr:
        return ir_zero(im->arena, import_type(im, clang_getCursorType(cursor)));
    case CXCursor_DeclRefExpr:
        return import_name(im, cursor, clang_getCursorReferenced(cursor));
    case CXCursor_MemberRefExpr:
        return import_member(im, cursor);
    case CXCursor_CXXThisExpr:
        return ir_address(im->arena, import_this(im, &object_class));
    case CXCursor_ParenExpr: {
        IrExpr *inner = import_last_child(im, cursor);
        inner->has_parentheses |= !is_from_macro(im, cursor) && inner->kind == IR_BINARY;
        return inner;
    }
    case CXCursor_CompoundLiteralExpr:
        return import_last_child(im, cursor);
    case CXCursor_UnexposedExpr:
        return import_implicit(im, cursor);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
        return import_cast(im, cursor);
    case BIT_CAST_EXPR:
        return import_bit_cast(im, cursor);
    case CXCursor_UnaryOperator:
        return import_unary(im, cursor);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return import_binary(im, cursor);
    case CXCursor_ConditionalOperator:
        return import_conditional(im, cursor);
    case CXCursor_ArraySubscriptExpr:
        return import_subscript(im, cursor);
    case CXCursor_CallExpr:
        return import_call(im, cursor);
    case CXCursor_InitListExpr:
    case CXCursor_CXXParenListInitExpr:
        return import_list(im, cursor, clang_getCursorType(cursor));
    case CXCursor_LambdaExpr:
        return import_lambda(im, cursor);
    case CXCursor_CXXNewExpr:
        return import_new(im, cursor);
    case CXCursor_CXXDeleteExpr:
        return import_delete(im, cursor);
    case CXCursor_StmtExpr:
        return import_statement_expr(im, cursor);
    default:
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this expression cannot be translated (%s)",
               take_string(im->arena, clang_getCursorKindSpelling(cursor.kind)));
    }
}

IrExpr *import_expr(Importer *im, CXCursor cursor) {
    CXCursor outer = im->at;
    cursor = as_expression(cursor);
    descend(im, cursor);
    // The outermost written node that spans a macro's name is all of its expansion.
    const char *macro =
        im->is_in_macro || cursor.kind == CXCursor_UnexposedExpr ? NULL : whole_macro(im, cursor);
    im->is_in_macro |= macro != NULL;
    IrExpr *expr = name_after_inner_macro(im, cursor, import_node(im, cursor));
    if (macro) {
        expr = name_after_macro(im, macro, cursor, expr);
        im->is_in_macro = false;
    }
    if (cursor.kind != CXCursor_UnexposedExpr)
        expr->location = locate(im, cursor);
    im->at = outer;
    im->depth--;
    return expr;
}
