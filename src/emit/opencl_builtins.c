// Fills a rule's replacement with its operands. Each gets exactly the prototype's type, because
// OpenCL's functions are overloaded.
#include "emit/opencl.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static Precedence precedence_of(const char *form) {
    Precedence precedence = strchr("(-+!~*&", *form) ? PRECEDENCE_UNARY : PRECEDENCE_POSTFIX;
    int nesting = 0;
    for (const char *at = form; *at; at++) {
        nesting += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (nesting || at == form)
            continue;
        if (*at == ',')
            return PRECEDENCE_COMMA;
        if (strchr("+-*/%&|^<>=?", *at))
            precedence = PRECEDENCE_ASSIGNMENT;
    }
    return precedence;
}

// How tightly an operand must bind to stand between `start` and `end`.
static Precedence needed_at(const char *form, const char *start, const char *end) {
    while (start > form && start[-1] == ' ')
        start--;
    end += strspn(end, " ");
    if (start > form && strchr("([{,", start[-1]) && *end && strchr(")]},", *end))
        return PRECEDENCE_ASSIGNMENT;
    bool follows_sign = start > form && strchr("+-&", start[-1]) && *start != ' ';
    bool has_postfix = (*end && strchr(".[", *end)) || starts_with(end, "->") ||
                       starts_with(end, "++") || starts_with(end, "--");
    return follows_sign || has_postfix ? PRECEDENCE_POSTFIX : PRECEDENCE_UNARY;
}

// Adds what the `$` at `at` stands for, and returns where the form goes on.
static const char *add_placeholder(Printer *printer, Text *out, const IrExpr *expr,
                                   const char *at) {
    bool is_space = starts_with(at, "$space");
    const char *digits = at + (is_space ? strlen("$space") : 1);
    char *end;
    size_t index = strtoul(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || index >= expr->operands.count) {
        text_add(out, "$");
        return at + 1;
    }
    const IrExpr *operand = expr->operands.items[index];
    text_add(out, is_space ? ir_space_name(operand->type->space)
                           : print_operand(printer, print_exact(printer, operand),
                                           needed_at(expr->text, at, end)));
    return end;
}

Code print_builtin(Printer *printer, const IrExpr *expr) {
    if (!*expr->text)
        return (Code){"(void)0", PRECEDENCE_UNARY};
    if (equals(expr->text, "$0") && expr->operands.count)
        return print_exact(printer, expr->operands.items[0]);
    Text out = {.arena = printer->arena};
    for (const char *at = expr->text; *at;) {
        size_t length = strcspn(at, "$");
        text_add_bytes(&out, at, length);
        at = at[length] ? add_placeholder(printer, &out, expr, at + length) : at + length;
    }
    return (Code){text_string(&out), precedence_of(expr->text)};
}
