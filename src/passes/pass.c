#include "passes/pass.h"

#include "ir/build.h"

#include <assert.h>

IrExpr *new_primitive(const Pass *pass, const char *name, const IrType *type) {
    const Rule *rule = rules_find(pass->rules, RULE_DEVICE, name);
    assert(rule);
    IrExpr *expr = ir_builtin(pass->arena, rule->replacement, type, NULL, NULL);
    expr->rule = rule;
    return expr;
}
