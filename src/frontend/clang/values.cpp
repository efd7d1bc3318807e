// Runs Clang's evaluator, and copies its results into the trees of values.h.
#include "frontend/clang/handles.hpp"

namespace cuda2cl {
namespace {

void copy_integer(Evaluated &copy, const llvm::APSInt &integer) {
    llvm::APSInt wide = integer.extOrTrunc(128);
    copy.kind = VALUE_INTEGER;
    copy.integer = static_cast<int64_t>(wide.extractBitsAsZExtValue(64, 0));
    copy.high = static_cast<int64_t>(wide.extractBitsAsZExtValue(64, 64));
}

void copy_real(Evaluated &copy, llvm::APFloat real) {
    bool is_rounded = false;
    real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &is_rounded);
    copy.kind = VALUE_REAL;
    copy.real = real.convertToDouble();
}

void copy_address(const Tree &tree, Evaluated &copy, const APValue &value) {
    APValue::LValueBase base = value.getLValueBase();
    if (const auto *declaration = base.dyn_cast<const ValueDecl *>())
        copy.target = tree.handle(declaration);
    else
        copy.target = tree.handle(base.dyn_cast<const Expr *>());
    copy.kind = base && !exists(copy.target) ? VALUE_UNKNOWN : VALUE_ADDRESS;
    copy.integer = value.getLValueOffset().getQuantity();
}

const Evaluated *copy_of(const Tree &tree, const APValue &value) {
    Evaluated &copy = *tree.make<Evaluated>();
    auto add = [&](const APValue &part) { tree.push(copy.parts, copy_of(tree, part)); };
    if (!value.hasValue()) {
        copy.kind = VALUE_UNSET;
    } else if (value.isInt()) {
        copy_integer(copy, value.getInt());
    } else if (value.isFloat()) {
        copy_real(copy, value.getFloat());
    } else if (value.isLValue()) {
        copy_address(tree, copy, value);
    } else if (value.isMemberPointer()) {
        copy.kind = VALUE_MEMBER;
        copy.target = tree.handle(value.getMemberPointerDecl());
        if (exists(copy.target))
            copy.integer = tree.context().getMemberPointerPathAdjustment(value).getQuantity();
    } else if (value.isUnion()) {
        copy.kind = VALUE_UNION;
        copy.target = tree.handle(value.getUnionField());
        copy.rest = copy_of(tree, value.getUnionValue());
    } else if (value.isComplexFloat()) {
        copy.kind = VALUE_PARTS;
        add(APValue(value.getComplexFloatReal()));
        add(APValue(value.getComplexFloatImag()));
    } else if (value.isArray()) {
        copy.kind = VALUE_PARTS;
        for (unsigned i = 0; i < value.getArrayInitializedElts(); i++)
            add(value.getArrayInitializedElt(i));
        copy.rest = value.hasArrayFiller() ? copy_of(tree, value.getArrayFiller()) : nullptr;
    } else if (value.isStruct()) {
        copy.kind = VALUE_PARTS;
        for (unsigned i = 0; i < value.getStructNumBases(); i++)
            add(value.getStructBase(i));
        for (unsigned i = 0; i < value.getStructNumFields(); i++)
            add(value.getStructField(i));
    }
    return &copy;
}

const Evaluated *copy_of(const Tree &tree, const StringLiteral *string) {
    Evaluated &copy = *tree.make<Evaluated>();
    copy.kind = VALUE_PARTS;
    for (unsigned i = 0; i < string->getLength(); i++) {
        auto *unit = tree.make<Evaluated>();
        unit->kind = VALUE_INTEGER;
        unit->integer = string->getCodeUnitS(i, string->getCharByteWidth() * CHAR_BIT);
        tree.push(copy.parts, unit);
    }
    return &copy;
}

const APValue *first_value(const VarDecl *variable) {
    const Expr *initialiser =
        isa<ParmVarDecl>(variable) ? nullptr : variable->getAnyInitializer(variable);
    return initialiser && !initialiser->isValueDependent() && !variable->isInvalidDecl()
               ? variable->evaluateValue()
               : nullptr;
}

const Evaluated *evaluated(Arena *arena, CXCursor expression, bool needs_constant) {
    Tree tree(arena, expression);
    const Expr *e = expression_of(expression);
    Expr::EvalResult result;
    bool is_known = !e->isValueDependent() &&
                    (needs_constant && e->isGLValue()
                         ? e->EvaluateAsLValue(result, tree.context(), true)
                         : e->EvaluateAsRValue(result, tree.context(), needs_constant));
    return is_known && !result.HasSideEffects && !result.HasUndefinedBehavior
               ? copy_of(tree, result.Val)
               : nullptr;
}

} // namespace
} // namespace cuda2cl

using namespace cuda2cl;

const Evaluated *query_folded(Arena *arena, CXCursor expression) {
    return evaluated(arena, expression, false);
}

const Evaluated *query_constant(Arena *arena, CXCursor expression) {
    return evaluated(arena, expression, true);
}

const Evaluated *query_source_place(Arena *arena, CXCursor expression, CXCursor user) {
    Tree tree(arena, expression);
    const auto *place = cast<SourceLocExpr>(expression_of(expression));
    return copy_of(tree, place->EvaluateInContext(tree.context(),
                                                  exists(user) ? expression_of(user) : nullptr));
}

const Evaluated *query_first_value(Arena *arena, CXCursor object) {
    Tree tree(arena, object);
    const Decl *declaration = declaration_of(object);
    const APValue *value = nullptr;
    if (!declaration) {
        if (const auto *string = dyn_cast<StringLiteral>(statement_of(object)))
            return copy_of(tree, string);
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(statement_of(object));
        if (temporary && temporary->getStorageDuration() == SD_Static)
            value = temporary->getOrCreateValue(false);
    } else if (const auto *enumerator = dyn_cast<EnumConstantDecl>(declaration)) {
        return copy_of(tree, APValue(enumerator->getInitVal()));
    } else if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
        value = first_value(variable);
    } else if (const auto *argument = dyn_cast<TemplateParamObjectDecl>(declaration)) {
        value = &argument->getValue();
    } else if (const auto *unnamed = dyn_cast<UnnamedGlobalConstantDecl>(declaration)) {
        value = &unnamed->getValue();
    }
    return value ? copy_of(tree, *value) : nullptr;
}
