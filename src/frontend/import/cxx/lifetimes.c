// Temporaries that outlive their statement. A variable keeps alive the temporary that it refers to,
// and those that the references and initialiser lists within it refer to.
#include "frontend/import/importer.h"

static void keep_referents(Importer *im, IrExpr *value, IrExprList *cleanups);

static void keep_object(Importer *im, IrExpr *place, IrExprList *cleanups) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        keep_referents(im, place->operands.items[0], cleanups);
}

static void refuse_chosen(Importer *im, IrExprList cleanups) {
    if (cleanups.count)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a condition chooses the temporary that this variable keeps alive; give the "
               "temporary a variable of its own");
}

// `body` builds an object. What it hands to a constructor is not kept.
static void keep_stored(Importer *im, const IrStmt *body, IrExprList *cleanups) {
    IrExprList in_branches = {0};
    FOR_EACH (IrStmt, stmt, body->statements) {
        if (stmt->kind == IR_EXPR && stmt->value->kind == IR_ASSIGN) {
            keep_referents(im, stmt->value->operands.items[1], cleanups);
        } else if (stmt->kind == IR_EXPR && stmt->value->kind == IR_STATEMENTS) {
            keep_stored(im, stmt->value->body, cleanups);
        } else if (stmt->kind == IR_IF && stmt->otherwise) {
            keep_stored(im, stmt->body, &in_branches);
            keep_stored(im, stmt->otherwise, &in_branches);
        }
    }
    refuse_chosen(im, in_branches);
}

static void keep_referents(Importer *im, IrExpr *value, IrExprList *cleanups) {
    IrExpr **operands = value->operands.items;
    bool is_pointer = value->type->kind == IR_POINTER;
    if (value->kind == IR_LIST) {
        FOR_EACH (IrExpr, element, value->operands)
            keep_referents(im, element, cleanups);
    } else if (value->kind == IR_STATEMENTS && value->var) {
        keep_stored(im, value->body, cleanups);
        if (is_pointer && value->operands.count > 1)
            PUSH(im->arena, *cleanups, operands[--value->operands.count]);
    } else if (value->kind == IR_CONDITIONAL) {
        refuse_chosen(im, extend_lifetimes(im, operands[1]));
        refuse_chosen(im, extend_lifetimes(im, operands[2]));
    } else if (value->op == IR_OP_COMMA) {
        keep_referents(im, operands[1], cleanups);
    } else if (value->kind == IR_ADDRESS) {
        keep_object(im, operands[0], cleanups);
    } else if (is_pointer && (value->kind == IR_CAST || value->kind == IR_BINARY)) {
        if (operands[0]->type->kind == IR_ARRAY)
            keep_object(im, operands[0], cleanups);
        else
            keep_referents(im, operands[0], cleanups);
    }
}

IrExprList extend_lifetimes(Importer *im, IrExpr *initial) {
    IrExprList cleanups = {0};
    keep_referents(im, initial, &cleanups);
    return cleanups;
}
