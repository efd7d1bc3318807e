// Copies out what Clang knows of types, classes, functions and variables.
#include "frontend/clang/handles.hpp"

#include <clang/AST/CXXInheritance.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/Builtins.h>

namespace cuda2cl {
namespace {

template <class Mangle> const char *mangled(const Tree &tree, Mangle mangle) {
    std::unique_ptr<MangleContext> mangler(tree.context().createMangleContext());
    std::string name;
    llvm::raw_string_ostream out(name);
    mangle(*mangler, out);
    return tree.text(name);
}

void add_arguments(const Tree &tree, InstanceArguments &list,
                   ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments) {
        std::string text;
        llvm::raw_string_ostream out(text);
        if (argument.getKind() == TemplateArgument::Pack) {
            add_arguments(tree, list, argument.getPackAsArray());
        } else if (argument.getKind() == TemplateArgument::Type) {
            tree.push(list, InstanceArgument{tree.handle(argument.getAsType()), nullptr});
        } else {
            if (argument.getKind() == TemplateArgument::Integral)
                out << argument.getAsIntegral();
            else
                argument.print(tree.context().getPrintingPolicy(), out, false);
            tree.push(list, InstanceArgument{CXType{}, tree.text(text)});
        }
    }
}

void add_members(const Tree &tree, ClassFacts &facts, const CXXRecordDecl *record) {
    const auto *capture = record->isLambda() ? record->captures_begin() : nullptr;
    for (const FieldDecl *field : record->fields()) {
        if (field->isUnnamedBitField())
            continue;
        DataMember member = {};
        member.cursor = tree.handle(field);
        member.type = tree.handle(field->getType());
        member.index = field->getFieldIndex();
        member.bit_offset = static_cast<int64_t>(tree.context().getFieldOffset(field));
        if (field->isBitField())
            member.bit_width = static_cast<int>(std::min<uint64_t>(
                field->getBitWidthValue(), tree.context().getTypeSize(field->getType())));
        if (capture && capture++->capturesVariable())
            member.captured = tree.handle(capture[-1].getCapturedVar());
        member.is_anonymous = field->isAnonymousStructOrUnion();
        member.may_overlap = field->isPotentiallyOverlapping();
        tree.push(facts.members, member);
    }
}

void add_initialisers(const Tree &tree, FunctionFacts &facts, const CXXConstructorDecl *function) {
    for (const CXXCtorInitializer *entry : function->inits()) {
        Initialiser initialiser = {};
        initialiser.value = tree.handle(entry->getInit());
        if (entry->isIndirectMemberInitializer())
            initialiser.members = tree.handles(entry->getIndirectMember()->chain());
        else if (entry->isMemberInitializer())
            tree.push(initialiser.members, tree.handle(entry->getMember()));
        else
            initialiser.base = tree.handle(entry->getTypeSourceInfo()->getType());
        initialiser.is_virtual = entry->isBaseInitializer() && entry->isBaseVirtual();
        tree.push(facts.initialisers, initialiser);
    }
}

const FunctionDecl *call_operator_behind(const CXXMethodDecl *invoker) {
    const CXXMethodDecl *call = invoker->getParent()->getLambdaCallOperator();
    void *position = nullptr;
    if (const TemplateArgumentList *arguments = invoker->getTemplateSpecializationArgs())
        return call->getDescribedFunctionTemplate()->findSpecialization(arguments->asArray(),
                                                                        position);
    return call;
}

void add_method_facts(const Tree &tree, FunctionFacts &facts, const CXXMethodDecl *method) {
    const auto *constructor = dyn_cast<CXXConstructorDecl>(method);
    facts.has_this = method->isImplicitObjectMemberFunction();
    facts.is_const = method->isConst();
    facts.is_volatile = method->isVolatile();
    facts.copies = method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator() ||
                   (constructor && constructor->isCopyOrMoveConstructor());
    if (constructor)
        add_initialisers(tree, facts, constructor);
    if (const auto *destructor = dyn_cast<CXXDestructorDecl>(method))
        facts.deallocator = tree.handle(destructor->getOperatorDelete());
    if (method->isLambdaStaticInvoker())
        facts.lambda = tree.handle(call_operator_behind(method));
}

// A typedef can ask for an alignment too, which the type behind it does not have.
unsigned asked_alignment(const VarDecl *variable) {
    const ASTContext &context = variable->getASTContext();
    QualType type = context.getBaseElementType(variable->getType());
    bool is_aligned_typedef =
        type->getAs<TypedefType>() && !type->isIncompleteType() &&
        context.getTypeAlign(type) > context.getTypeAlign(type.getCanonicalType());
    return std::max(variable->getMaxAlignment(),
                    is_aligned_typedef ? context.getTypeAlign(type) : 0);
}

} // namespace
} // namespace cuda2cl

using namespace cuda2cl;

CXType query_type(CXCursor cursor) {
    Tree tree(nullptr, cursor);
    const Decl *declaration = declaration_of(cursor);
    if (!declaration)
        return tree.handle(expression_of(cursor)->getType());
    if (const auto *type = dyn_cast<TypeDecl>(declaration))
        return tree.handle(tree.context().getTypeDeclType(type));
    const auto *value = dyn_cast<ValueDecl>(declaration);
    return tree.handle(value ? value->getType() : QualType());
}

CXType query_inner_type(CXType type) {
    Tree tree(nullptr, type);
    QualType outer = type_in(type);
    if (outer.isNull())
        return type;
    if (const ArrayType *array = tree.context().getAsArrayType(outer))
        return tree.handle(array->getElementType());
    if (const EnumDecl *enumeration = outer->getAsEnumDecl())
        return tree.handle(enumeration->getIntegerType());
    if (const auto *complex = outer->getAs<ComplexType>())
        return tree.handle(complex->getElementType());
    const auto *function = outer->getAs<FunctionType>();
    return tree.handle(function ? function->getReturnType() : outer->getPointeeType());
}

CXCursor query_typedef(CXType type) {
    const auto *named = type_in(type)->getAs<TypedefType>();
    return Tree(nullptr, type).handle(named ? named->getDecl() : nullptr);
}

bool query_is_used_typedef(CXCursor declaration) {
    return declaration_of(declaration)->isReferenced();
}

bool query_is_visible_outside(CXCursor declaration) {
    const auto *named = cast<NamedDecl>(declaration_of(declaration));
    return !isa<UnnamedGlobalConstantDecl>(named) && named->isExternallyVisible();
}

const char *query_link_name(Arena *arena, CXCursor declaration) {
    Tree tree(arena, declaration);
    const auto *named = cast<NamedDecl>(declaration_of(declaration));
    return mangled(tree, [&](MangleContext &mangler, raw_ostream &out) {
        if (const auto *type = dyn_cast<TypeDecl>(named))
            mangler.mangleCanonicalTypeName(tree.context().getTypeDeclType(type), out);
        else if (const auto *constructor = dyn_cast<CXXConstructorDecl>(named))
            mangler.mangleName(GlobalDecl(constructor, Ctor_Complete), out);
        else if (const auto *destructor = dyn_cast<CXXDestructorDecl>(named))
            mangler.mangleName(GlobalDecl(destructor, Dtor_Complete), out);
        else if (mangler.shouldMangleDeclName(named))
            mangler.mangleName(GlobalDecl(named), out);
        else
            out << named->getNameAsString();
    });
}

const char *query_signature(Arena *arena, CXType function) {
    Tree tree(arena, function);
    const auto *type = type_in(function)->castAs<FunctionProtoType>();
    auto plain = type->getExtProtoInfo().withExceptionSpec({});
    plain.ExtInfo = {};
    return mangled(tree, [&](MangleContext &mangler, raw_ostream &out) {
        mangler.mangleCanonicalTypeName(
            tree.context().getFunctionType(type->getReturnType(), type->getParamTypes(), plain),
            out);
    });
}

CursorList query_lookup(Arena *arena, CXCursor anywhere, const char *scope, const char *name) {
    Tree tree(arena, anywhere);
    ASTContext &context = tree.context();
    const auto *space = context.getTranslationUnitDecl()
                            ->lookup(&context.Idents.get(scope))
                            .find_first<NamespaceDecl>();
    return space ? tree.handles(space->lookup(&context.Idents.get(name))) : CursorList{};
}

CursorList query_annotation_arguments(Arena *arena, CXCursor declaration, const char *annotation) {
    for (const auto *attribute : declaration_of(declaration)->specific_attrs<AnnotateAttr>())
        if (attribute->getAnnotation() == annotation)
            return Tree(arena, declaration).handles(attribute->args());
    return {};
}

InstanceArguments query_template_arguments(Arena *arena, CXCursor instance) {
    const Decl *declaration = declaration_of(instance);
    const TemplateArgumentList *arguments = nullptr;
    if (const auto *function = dyn_cast_or_null<FunctionDecl>(declaration))
        arguments = function->getTemplateSpecializationArgs();
    else if (const auto *record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(declaration))
        arguments = &record->getTemplateArgs();
    else if (const auto *variable = dyn_cast_or_null<VarTemplateSpecializationDecl>(declaration))
        arguments = &variable->getTemplateArgs();
    InstanceArguments list = {};
    if (arguments)
        add_arguments(Tree(arena, instance), list, arguments->asArray());
    return list;
}

CursorList query_variable_instances(Arena *arena, CXCursor variable_template) {
    const auto *pattern = dyn_cast<VarTemplateDecl>(declaration_of(variable_template));
    return pattern ? Tree(arena, variable_template).handles(pattern->specializations())
                   : CursorList{};
}

const ClassFacts *query_class(Arena *arena, CXType type) {
    Tree tree(arena, type);
    auto *facts = tree.make<ClassFacts>();
    const CXXRecordDecl *record = type_in(type)->getAsCXXRecordDecl();
    facts->is_union = record->isUnion();
    if (!record->isCompleteDefinition() || record->isInvalidDecl() || record->isDependentType())
        return facts;
    const ASTRecordLayout &layout = tree.context().getASTRecordLayout(record);
    facts->is_complete = true;
    facts->is_closure = record->isLambda();
    facts->is_empty = record->isEmpty();
    facts->is_aggregate = record->isAggregate();
    facts->has_mutable = record->hasMutableFields();
    facts->is_dynamic = record->isDynamicClass();
    facts->is_passed_by_address = !record->canPassInRegisters();
    facts->has_trivial_destructor = record->hasTrivialDestructor();
    facts->size = layout.getSize().getQuantity();
    facts->alignment = layout.getAlignment().getQuantity();
    facts->data_size = record->isEmpty() ? 0 : layout.getNonVirtualSize().getQuantity();
    facts->destructor = tree.handle(record->getDestructor());
    auto placed = [&](const CXXBaseSpecifier &base) {
        const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl();
        return tree.base(base, base.isVirtual() ? layout.getVBaseClassOffset(part)
                                                : layout.getBaseClassOffset(part));
    };
    for (const CXXBaseSpecifier &base : record->bases())
        tree.push(facts->bases, placed(base));
    for (const CXXBaseSpecifier &base : record->vbases())
        tree.push(facts->virtual_bases, placed(base));
    add_members(tree, *facts, record);
    return facts;
}

unsigned query_member_index(CXCursor field) {
    return cast<FieldDecl>(declaration_of(field))->getFieldIndex();
}

int64_t query_member_offset(CXCursor field) {
    const auto *member = cast<ValueDecl>(declaration_of(field));
    return static_cast<int64_t>(member->getASTContext().getFieldOffset(member) / CHAR_BIT);
}

BaseClassList query_base_path(Arena *arena, CXType derived, CXType base) {
    Tree tree(arena, derived);
    BaseClassList path = {};
    CXXBasePaths paths;
    if (type_in(derived)->getAsCXXRecordDecl()->isDerivedFrom(type_in(base)->getAsCXXRecordDecl(),
                                                              paths))
        for (const CXXBasePathElement &step : paths.front())
            tree.push(path, tree.base(*step.Base));
    return path;
}

OverriderList query_final_overriders(Arena *arena, CXType whole) {
    Tree tree(arena, whole);
    CXXFinalOverriderMap methods;
    type_in(whole)->getAsCXXRecordDecl()->getFinalOverriders(methods);
    OverriderList list = {};
    for (const auto &[method, places] : methods)
        for (const auto &[number, overriders] : places)
            tree.push(list, Overrider{tree.handle(method), tree.handle(overriders[0].Method),
                                      number, overriders[0].Subobject});
    return list;
}

const FunctionFacts *query_function(Arena *arena, CXCursor function) {
    Tree tree(arena, function);
    const auto *declaration = cast<FunctionDecl>(declaration_of(function));
    auto *facts = tree.make<FunctionFacts>();
    const Stmt *body =
        declaration->doesThisDeclarationHaveABody() ? declaration->getBody() : nullptr;
    const auto *guarded = dyn_cast_or_null<CXXTryStmt>(body);
    facts->body = tree.handle(guarded ? guarded->getTryBlock() : body);
    facts->parameters = tree.handles(declaration->parameters());
    facts->result = tree.handle(declaration->getReturnType());
    if (unsigned builtin = declaration->getBuiltinID())
        facts->builtin = tree.text(tree.context().BuiltinInfo.getName(builtin));
    facts->is_trivial = declaration->isTrivial();
    facts->is_variadic = declaration->isVariadic();
    facts->is_constexpr = declaration->isConstexpr();
    facts->is_noinline = declaration->hasAttr<NoInlineAttr>();
    facts->is_unique = !declaration->isInlined() && !declaration->isTemplateInstantiation() &&
                       !declaration->isWeak();
    facts->is_standard_placement = declaration->getDeclName().isAnyOperatorNewOrDelete() &&
                                   declaration->isReservedGlobalPlacementOperator();
    facts->is_standard_heap = declaration->isReplaceableGlobalAllocationFunction();
    if (const auto *method = dyn_cast<CXXMethodDecl>(declaration))
        add_method_facts(tree, *facts, method);
    return facts;
}

const VariableFacts *query_variable(Arena *arena, CXCursor declaration) {
    Tree tree(arena, declaration);
    const auto *variable = dyn_cast_or_null<VarDecl>(declaration_of(declaration));
    if (!variable)
        return nullptr;
    auto *facts = tree.make<VariableFacts>();
    const VarDecl *initialised = variable;
    if (!isa<ParmVarDecl>(variable))
        facts->initialiser = tree.handle(variable->getAnyInitializer(initialised));
    if (const TypeSourceInfo *written = variable->getTypeSourceInfo())
        for (auto level = written->getTypeLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>(); level;
             level = level.getElementLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>())
            tree.push(facts->bounds, tree.handle(level.getSizeExpr()));
    if (const auto *whole = dyn_cast<DecompositionDecl>(variable))
        facts->bindings = tree.handles(whole->flat_bindings());
    if (!variable->isInvalidDecl() && !variable->hasDependentAlignment())
        facts->alignment = asked_alignment(variable) / CHAR_BIT;
    facts->has_cleanup_attribute = variable->hasAttr<CleanupAttr>();
    facts->is_static = variable->hasGlobalStorage();
    facts->is_local = variable->isLocalVarDeclOrParm() && !variable->isLocalExternDecl();
    facts->is_extern = variable->hasExternalStorage();
    facts->is_unique = !variable->isInline() && !variable->isStaticLocal() &&
                       !isTemplateInstantiation(variable->getTemplateSpecializationKind());

    facts->is_constant_initialised =
        exists(facts->initialiser) && initialised->hasConstantInitialization();
    return facts;
}

CXCursor query_binding(CXCursor declaration, CXCursor *holder) {
    Tree tree(nullptr, declaration);
    const auto *binding = dyn_cast<BindingDecl>(declaration_of(declaration));
    const Expr *meaning = binding ? binding->getBinding() : nullptr;
    *holder = tree.handle(meaning ? binding->getHoldingVar() : nullptr);
    return tree.handle(meaning);
}
