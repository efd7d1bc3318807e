// Sorts Clang's expressions and statements into the kinds of nodes.h.
#include "frontend/clang/handles.hpp"

#include <clang/AST/StmtVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cuda2cl {
namespace {

CastClass class_of(CastKind kind) {
    switch (kind) {
    case CK_NoOp:
    case CK_ConstructorConversion:
    case CK_UserDefinedConversion:
    case CK_FunctionToPointerDecay:
    case CK_BuiltinFnToFnPtr:
    case CK_ReinterpretMemberPointer:
        return CAST_NONE;
    case CK_LValueToRValue:
        return CAST_READ;
    case CK_ArrayToPointerDecay:
        return CAST_DECAY;
    case CK_BitCast:
    case CK_IntegralCast:
    case CK_IntegralToBoolean:
    case CK_IntegralToFloating:
    case CK_IntegralToPointer:
    case CK_PointerToBoolean:
    case CK_PointerToIntegral:
    case CK_FloatingCast:
    case CK_FloatingToBoolean:
    case CK_FloatingToIntegral:
    case CK_FloatingComplexCast:
    case CK_FloatingRealToComplex:
        return CAST_SCALAR;
    case CK_ToVoid:
        return CAST_TO_VOID;
    case CK_NullToPointer:
    case CK_NullToMemberPointer:
        return CAST_NULL;
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
        return CAST_TO_BASE;
    case CK_BaseToDerived:
        return CAST_TO_DERIVED;
    case CK_LValueBitCast:
        return CAST_REINTERPRET;
    case CK_LValueToRValueBitCast:
        return CAST_BITS;
    case CK_MemberPointerToBoolean:
        return CAST_MEMBER_TO_BOOL;
    case CK_DerivedToBaseMemberPointer:
        return CAST_MEMBER_TO_BASE;
    case CK_BaseToDerivedMemberPointer:
        return CAST_MEMBER_TO_DERIVED;
    default:
        return CAST_UNKNOWN;
    }
}

// Whether the object's class is known, and has no other overrider.
bool is_own_overrider(const CXXMethodDecl *method, const Expr *object) {
    return method->getDevirtualizedMethod(object, false) == method &&
           method->getCorrespondingMethodInClass(object->getBestDynamicClassType()) == method;
}

struct NodeReader : ConstStmtVisitor<NodeReader> {
    const Tree &tree;
    Node &node;

    NodeReader(const Tree &tree, Node &node) : tree(tree), node(node) {}

    void is(NodeKind kind, const Expr *operand = nullptr, const Decl *declaration = nullptr) {
        node.kind = kind;
        node.operand = tree.handle(operand);
        node.declaration = tree.handle(declaration);
    }
    void is_hidden(NodeKind kind, const Expr *operand = nullptr) {
        is(kind, operand);
        node.is_implicit = true;
    }
    void has(ArrayRef<const Expr *> operands) { node.operands = tree.handles(operands); }

    void VisitStmt(const Stmt *e) {
        if (isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr>(e))
            is(NODE_LITERAL);
        else if (isa<GNUNullExpr, SizeOfPackExpr, OffsetOfExpr, TypeTraitExpr, ArrayTypeTraitExpr,
                     ExpressionTraitExpr, CXXNoexceptExpr, ConceptSpecializationExpr, RequiresExpr>(
                     e))
            is(NODE_CONSTANT);
        else if (isa<CXXNullPtrLiteralExpr, CXXScalarValueInitExpr, ImplicitValueInitExpr>(e))
            is_hidden(NODE_ZERO);
    }
    void VisitParenExpr(const ParenExpr *e) { is(NODE_PARENTHESES, e->getSubExpr()); }
    void VisitFullExpr(const FullExpr *e) { is_hidden(NODE_WRAPPER, e->getSubExpr()); }
    void VisitConstantExpr(const ConstantExpr *e) {
        // A template's argument may come as a bare value, over a placeholder.
        bool is_value = e->isImmediateInvocation() || isa<OpaqueValueExpr>(e->getSubExpr());
        is_hidden(is_value ? NODE_CONSTANT : NODE_WRAPPER, e->getSubExpr());
    }
    void VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *e) {
        is_hidden(NODE_WRAPPER, e->getSubExpr());
    }
    void VisitSubstNonTypeTemplateParmExpr(const SubstNonTypeTemplateParmExpr *e) {
        is_hidden(NODE_WRAPPER, e->getReplacement());
    }
    void VisitCXXRewrittenBinaryOperator(const CXXRewrittenBinaryOperator *e) {
        is_hidden(NODE_WRAPPER, e->getSemanticForm());
    }
    void VisitChooseExpr(const ChooseExpr *e) { is_hidden(NODE_WRAPPER, e->getChosenSubExpr()); }
    void VisitPredefinedExpr(const PredefinedExpr *e) {
        is_hidden(NODE_WRAPPER, e->getFunctionName());
    }
    void VisitSourceLocExpr(const SourceLocExpr *) { is(NODE_SOURCE_PLACE); }
    void VisitStringLiteral(const StringLiteral *) { is(NODE_STRING); }
    void VisitCXXThisExpr(const CXXThisExpr *) { is(NODE_THIS); }
    void VisitCXXThrowExpr(const CXXThrowExpr *) { is(NODE_THROW); }
    void VisitOpaqueValueExpr(const OpaqueValueExpr *) { is_hidden(NODE_OPAQUE); }
    void VisitArrayInitIndexExpr(const ArrayInitIndexExpr *) { is_hidden(NODE_ARRAY_INDEX); }
    void VisitVAArgExpr(const VAArgExpr *e) { is(NODE_NEXT_ARGUMENT, e->getSubExpr()); }
    void VisitUnaryOperator(const UnaryOperator *e) { is(NODE_UNARY, e->getSubExpr()); }
    void VisitCompoundLiteralExpr(const CompoundLiteralExpr *e) {
        is(NODE_COMPOUND_LITERAL, e->getInitializer());
    }
    void VisitCXXDefaultArgExpr(const CXXDefaultArgExpr *e) {
        is_hidden(NODE_DEFAULT_ARGUMENT, e->getExpr());
    }
    void VisitCXXDefaultInitExpr(const CXXDefaultInitExpr *e) {
        is_hidden(NODE_DEFAULT_MEMBER, e->getExpr());
    }
    void VisitCXXStdInitializerListExpr(const CXXStdInitializerListExpr *e) {
        is_hidden(NODE_INITIALIZER_LIST, e->getSubExpr());
    }
    void VisitCXXInheritedCtorInitExpr(const CXXInheritedCtorInitExpr *e) {
        is(NODE_INHERIT, nullptr, e->getConstructor());
    }
    void VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *e) {
        is(e->getKind() == UETT_SizeOf ? NODE_SIZEOF : NODE_CONSTANT);
        node.other_type = tree.handle(e->getTypeOfArgument().getNonReferenceType());
    }
    void VisitDeclRefExpr(const DeclRefExpr *e) {
        is(NODE_NAME, nullptr, e->getDecl());
        node.is_constant_use = e->isNonOdrUse() == NOUR_Constant;
    }
    void VisitMemberExpr(const MemberExpr *e) {
        is(NODE_MEMBER, e->getBase(), e->getMemberDecl());
        node.is_constant_use = e->isNonOdrUse() == NOUR_Constant;
    }
    void VisitMaterializeTemporaryExpr(const MaterializeTemporaryExpr *e) {
        is_hidden(NODE_TEMPORARY, e->getSubExpr());
        node.is_extended = e->getStorageDuration() == SD_Automatic;
    }
    void VisitCastExpr(const CastExpr *e) {
        is(NODE_CAST, e->getSubExpr());
        node.name = e->getCastKindName();
        node.cast = class_of(e->getCastKind());
        node.is_implicit = isa<ImplicitCastExpr>(e);
        node.is_never_null = e->getCastKind() == CK_UncheckedDerivedToBase;
        for (const CXXBaseSpecifier *step : e->path())
            tree.push(node.path, tree.base(*step));
    }
    void VisitBinaryOperator(const BinaryOperator *e) {
        is(e->getOpcode() == BO_Cmp ? NODE_THREE_WAY : NODE_BINARY);
        has({e->getLHS(), e->getRHS()});
        if (const auto *update = dyn_cast<CompoundAssignOperator>(e))
            node.other_type = tree.handle(update->getComputationLHSType());
        if (node.kind != NODE_THREE_WAY)
            return;
        const auto &category = tree.context().CompCategories.getInfoForType(e->getType());
        for (const auto *outcome :
             {category.getLess(), category.getEqualOrEquiv(), category.getGreater(),
              category.isPartial() ? category.getUnordered() : nullptr})
            if (outcome)
                tree.push(node.operands, tree.handle(outcome->VD));
    }
    void VisitAbstractConditionalOperator(const AbstractConditionalOperator *e) {
        const auto *elvis = dyn_cast<BinaryConditionalOperator>(e);
        is(elvis ? NODE_ELVIS : NODE_CONDITIONAL, elvis ? elvis->getCommon() : nullptr);
        node.opaque = tree.handle(elvis ? elvis->getOpaqueValue() : nullptr);
        has({e->getCond(), e->getTrueExpr(), e->getFalseExpr()});
    }
    void VisitArraySubscriptExpr(const ArraySubscriptExpr *e) {
        is(NODE_SUBSCRIPT);
        has({e->getLHS(), e->getRHS()});
    }
    void VisitCallExpr(const CallExpr *e) {
        const Expr *callee = e->getCallee()->IgnoreParens();
        const FunctionDecl *function = e->getDirectCallee();
        const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
        const auto *member = dyn_cast<MemberExpr>(callee->IgnoreParenImpCasts());
        const auto *access = dyn_cast<BinaryOperator>(callee);
        const auto *written_as = dyn_cast<CXXOperatorCallExpr>(e);
        ArrayRef<const Expr *> arguments(e->getArgs(), e->getNumArgs());
        const Expr *object = nullptr;
        if (const auto *scalar = dyn_cast<CXXPseudoDestructorExpr>(callee)) {
            is(NODE_CAST, scalar->getBase());
            node.cast = CAST_TO_VOID;
        } else if (access && access->isPtrMemOp()) {
            is(NODE_POINTER_CALL, access->getRHS());
            object = access->getLHS();
        } else if (method &&
                   (member || (written_as && !method->isExplicitObjectMemberFunction()))) {
            is(NODE_CALL, nullptr, method);
            object = member ? member->getBase() : arguments.consume_front();
            node.is_virtual = method->isVirtual() && !(member && member->hasQualifier()) &&
                              !is_own_overrider(method, object);
        } else if (function && !callee->HasSideEffects(tree.context())) {
            is(NODE_CALL, nullptr, function);
        } else {
            is(NODE_POINTER_CALL, callee);
        }
        has(arguments);
        node.object = tree.handle(object);
        node.is_assignment = written_as && written_as->isAssignmentOp();
    }
    void VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *e) {
        is(NODE_LAUNCH, e->getConfig(), e->getDirectCallee());
        has(ArrayRef<const Expr *>(e->getArgs(), e->getNumArgs()));
    }
    void VisitCXXConstructExpr(const CXXConstructExpr *e) {
        is(NODE_CONSTRUCT, nullptr, e->getConstructor());
        node.operands = tree.handles(e->arguments());
        node.zeroes_first = e->requiresZeroInitialization();
        node.is_elidable = e->isElidable();
        node.is_implicit = e->getParenOrBraceRange().isInvalid();
    }
    void VisitInitListExpr(const InitListExpr *e) {
        e = e->isSemanticForm() ? e : e->getSemanticForm();
        if (e->isTransparent() || e->isStringLiteralInit())
            return is_hidden(NODE_WRAPPER, e->getInit(0));
        is(NODE_LIST, e->getArrayFiller(), e->getInitializedFieldInUnion());
        node.operands = tree.handles(e->inits());
    }
    void VisitCXXParenListInitExpr(const CXXParenListInitExpr *e) {
        is(NODE_LIST, e->getArrayFiller(), e->getInitializedFieldInUnion());
        node.operands = tree.handles(e->getInitExprs());
    }
    void VisitArrayInitLoopExpr(const ArrayInitLoopExpr *e) {
        is_hidden(NODE_ARRAY_COPY, e->getCommonExpr()->getSourceExpr());
        node.opaque = tree.handle(e->getCommonExpr());
        node.initialiser = tree.handle(e->getSubExpr());
    }
    void VisitLambdaExpr(const LambdaExpr *e) {
        is(NODE_LAMBDA);
        node.operands = tree.handles(e->capture_inits());
    }
    void VisitCXXNewExpr(const CXXNewExpr *e) {
        is(NODE_NEW, e->getArraySize().value_or(nullptr), e->getOperatorNew());
        node.operands = tree.handles(e->placement_arguments());
        node.other_type = tree.handle(e->getAllocatedType());
        node.initialiser = tree.handle(e->getInitializer());
        node.is_array = e->isArray();
        node.is_sized = e->doesUsualArrayDeleteWantSize();
        node.is_never_null = e->getOperatorNew() && !e->shouldNullCheckAllocation();
    }
    void VisitCXXDeleteExpr(const CXXDeleteExpr *e) {
        is(NODE_DELETE, e->getArgument(), e->getOperatorDelete());
        node.other_type = tree.handle(e->getDestroyedType());
        node.is_array = e->isArrayForm();
        node.is_sized = e->doesUsualArrayDeleteWantSize();
        node.is_global = e->isGlobalDelete();
    }
    void VisitStmtExpr(const StmtExpr *e) {
        is(NODE_STATEMENTS);
        node.operands = tree.handles(e->getSubStmt()->body());
    }
};

struct StatementReader : ConstStmtVisitor<StatementReader> {
    const Tree &tree;
    Statement &statement;

    StatementReader(const Tree &tree, Statement &statement) : tree(tree), statement(statement) {}

    void is(StatementKind kind, const Expr *value = nullptr, const Stmt *body = nullptr,
            const Decl *variable = nullptr, const Stmt *init = nullptr) {
        statement.kind = kind;
        statement.value = tree.handle(value);
        statement.body = tree.handle(body);
        statement.variable = tree.handle(variable);
        statement.init = tree.handle(init);
    }

    void names(const LabelDecl *label) {
        statement.name = tree.text(label->getName());
        statement.label = label;
    }

    void VisitExpr(const Expr *s) { is(STATEMENT_EXPRESSION, s); }
    void VisitNullStmt(const NullStmt *) { is(STATEMENT_EMPTY); }
    void VisitBreakStmt(const BreakStmt *) { is(STATEMENT_BREAK); }
    void VisitContinueStmt(const ContinueStmt *) { is(STATEMENT_CONTINUE); }
    void VisitGCCAsmStmt(const GCCAsmStmt *) { is(STATEMENT_ASSEMBLY); }
    void VisitDoStmt(const DoStmt *s) { is(STATEMENT_DO, s->getCond(), s->getBody()); }
    void VisitDefaultStmt(const DefaultStmt *s) { is(STATEMENT_CASE, nullptr, s->getSubStmt()); }
    void VisitCXXTryStmt(const CXXTryStmt *s) { is(STATEMENT_WRAPPER, nullptr, s->getTryBlock()); }
    void VisitGotoStmt(const GotoStmt *s) {
        is(STATEMENT_GOTO);
        names(s->getLabel());
    }
    void VisitLabelStmt(const LabelStmt *s) {
        is(STATEMENT_LABEL, nullptr, s->getSubStmt());
        names(s->getDecl());
    }
    void VisitCaseStmt(const CaseStmt *s) {
        is(STATEMENT_CASE, s->getLHS(), s->getSubStmt());
        statement.last = tree.handle(s->getRHS());
    }
    void VisitCompoundStmt(const CompoundStmt *s) {
        is(STATEMENT_BLOCK);
        statement.parts = tree.handles(s->body());
    }
    void VisitDeclStmt(const DeclStmt *s) {
        is(STATEMENT_DECLARATIONS);
        statement.parts = tree.handles(s->decls());
    }
    void VisitIfStmt(const IfStmt *s) {
        auto taken = s->getNondiscardedCase(tree.context());
        if (s->isConsteval())
            taken = s->isNegatedConsteval() ? s->getThen() : s->getElse();
        is(taken ? STATEMENT_SETTLED_IF : STATEMENT_IF, s->getCond(), taken.value_or(s->getThen()),
           s->getConditionVariable(), s->getInit());
        statement.otherwise = tree.handle(s->getElse());
    }
    void VisitSwitchStmt(const SwitchStmt *s) {
        is(STATEMENT_SWITCH, s->getCond(), s->getBody(), s->getConditionVariable(), s->getInit());
    }
    void VisitWhileStmt(const WhileStmt *s) {
        is(STATEMENT_WHILE, s->getCond(), s->getBody(), s->getConditionVariable());
    }
    void VisitForStmt(const ForStmt *s) {
        is(STATEMENT_FOR, s->getCond(), s->getBody(), s->getConditionVariable(), s->getInit());
        statement.step = tree.handle(s->getInc());
    }
    void VisitCXXForRangeStmt(const CXXForRangeStmt *s) {
        if (!s->getBeginStmt()) // an error has been reported
            return;
        is(STATEMENT_RANGE_FOR, s->getCond(), s->getBody(), s->getLoopVariable(), s->getInit());
        statement.step = tree.handle(s->getInc());
        for (const DeclStmt *hidden : {s->getRangeStmt(), s->getBeginStmt(), s->getEndStmt()})
            tree.push(statement.parts, tree.handle(hidden->getSingleDecl()));
    }
    void VisitReturnStmt(const ReturnStmt *s) {
        const VarDecl *named = s->getNRVOCandidate();
        is(STATEMENT_RETURN, s->getRetValue(), nullptr,
           named && named->isNRVOVariable() ? named : nullptr);
    }
    void VisitAttributedStmt(const AttributedStmt *s) {
        is(STATEMENT_WRAPPER, nullptr, s->getSubStmt());
        for (const Attr *attribute : s->getAttrs()) {
            const auto *hint = dyn_cast<LoopHintAttr>(attribute);
            if (hint && hint->getOption() == LoopHintAttr::Unroll)
                statement.unroll = hint->getState() == LoopHintAttr::Disable ? 1 : UNROLL_FULLY;
            else if (hint && hint->getOption() == LoopHintAttr::UnrollCount)
                if (auto count = hint->getValue()->getIntegerConstantExpr(tree.context()))
                    statement.unroll = static_cast<int>(count->getExtValue());
        }
    }
};

// Where a macro is used, and through which arguments of other macros that use was reached.
using MacroUse = std::pair<SourceLocation, SmallVector<SourceLocation, 2>>;

// The uses of macros whose expansion has this token first, or last.
SmallVector<MacroUse> macros_with_edge(const ASTContext &context, SourceLocation token,
                                       bool is_last) {
    const SourceManager &sources = context.getSourceManager();
    SmallVector<MacroUse> uses;
    SmallVector<SourceLocation, 2> arguments;
    while (token.isMacroID()) {
        if (sources.isMacroArgExpansion(token)) {
            arguments.push_back(sources.getImmediateExpansionRange(token).getBegin());
            token = sources.getImmediateSpellingLoc(token);
            continue;
        }
        unsigned length = Lexer::MeasureTokenLength(sources.getSpellingLoc(token), sources,
                                                    context.getLangOpts());
        if (!(is_last
                  ? sources.isAtEndOfImmediateMacroExpansion(token.getLocWithOffset(length), &token)
                  : sources.isAtStartOfImmediateMacroExpansion(token, &token)))
            break;
        uses.emplace_back(token, arguments);
    }
    return uses;
}

} // namespace
} // namespace cuda2cl

using namespace cuda2cl;

const Node *query_node(Arena *arena, CXCursor expression) {
    Tree tree(arena, expression);
    const Expr *e = expression_of(expression);
    Node *node = tree.make<Node>();
    node->cursor = expression;
    node->type = tree.handle(e->getType());
    node->name = e->getStmtClassName();
    node->is_glvalue = e->isGLValue();
    if (!e->isTypeDependent())
        NodeReader(tree, *node).Visit(e);
    return node;
}

static bool has_statements(const Stmt *node) {
    return node && (isa<StmtExpr>(node) || llvm::any_of(node->children(), has_statements));
}

// Clang does not count a jump out of a statement expression as an effect.
bool query_has_effects(CXCursor expression) {
    return has_statements(expression_of(expression)) ||
           expression_of(expression)->HasSideEffects(Tree(nullptr, expression).context());
}

StringList query_macros(Arena *arena, CXCursor expression) {
    Tree tree(arena, expression);
    const ASTContext &context = tree.context();
    const SourceManager &sources = context.getSourceManager();
    const Expr *e = expression_of(expression);
    StringList names = {};
    auto ends = macros_with_edge(context, e->getEndLoc(), true);
    if (ends.empty())
        return names;
    for (const MacroUse &use : macros_with_edge(context, e->getBeginLoc(), false)) {
        SmallString<32> buffer;
        if (llvm::is_contained(ends, use))
            tree.push(names, tree.text(Lexer::getSpelling(sources.getSpellingLoc(use.first), buffer,
                                                          sources, context.getLangOpts())));
    }
    return names;
}

const Statement *query_statement(Arena *arena, CXCursor statement) {
    Tree tree(arena, statement);
    auto *answer = tree.make<Statement>();
    answer->cursor = statement;
    answer->name = statement_of(statement)->getStmtClassName();
    StatementReader(tree, *answer).Visit(statement_of(statement));
    return answer;
}
