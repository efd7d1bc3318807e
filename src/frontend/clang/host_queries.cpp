#include "frontend/clang/handles.hpp"

extern "C" {
#include "frontend/clang/host_queries.h"
}

using namespace cuda2cl;

namespace {

// False for a value that holds a pointer, a union or a bit-field.
bool store(const ASTContext &context, QualType type, const APValue &value, uint8_t *bytes) {
    if (value.isInt() || value.isFloat()) {
        llvm::APInt bits =
            value.isInt() ? llvm::APInt(value.getInt()) : value.getFloat().bitcastToAPInt();
        llvm::StoreIntToMemory(bits, bytes, (bits.getBitWidth() + 7) / 8);
        return true;
    }
    if (value.isArray()) {
        QualType element = context.getAsArrayType(type)->getElementType();
        for (unsigned i = 0; i < value.getArraySize(); i++)
            if (!store(context, element,
                       i < value.getArrayInitializedElts() ? value.getArrayInitializedElt(i)
                                                           : value.getArrayFiller(),
                       bytes + i * context.getTypeSizeInChars(element).getQuantity()))
                return false;
        return true;
    }
    if (!value.isStruct())
        return false;
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const ASTRecordLayout &layout = context.getASTRecordLayout(record);
    unsigned index = 0;
    for (const CXXBaseSpecifier &base : record->bases()) {
        CharUnits offset = layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl());
        if (!store(context, base.getType(), value.getStructBase(index++),
                   bytes + offset.getQuantity()))
            return false;
    }
    return llvm::all_of(record->fields(), [&](const FieldDecl *field) {
        return !field->isBitField() &&
               store(context, field->getType(), value.getStructField(field->getFieldIndex()),
                     bytes + context.getFieldOffset(field) / 8);
    });
}

WrittenArgument as_bytes(const Tree &tree, QualType type, const APValue &value) {
    std::vector<uint8_t> bytes(tree.context().getTypeSizeInChars(type).getQuantity());
    if (!store(tree.context(), type, value, bytes.data()))
        return {};
    std::string digits;
    for (uint8_t byte : bytes)
        digits += (digits.empty() ? "" : ", ") + std::to_string(byte);
    return {ARGUMENT_BYTES, tree.handle(type.getUnqualifiedType()), tree.text(digits), {}, {}};
}

WrittenArgument as_declaration(const Tree &tree, const TemplateArgument &argument) {
    const ValueDecl *target = argument.getAsDecl();
    if (const auto *object = dyn_cast<TemplateParamObjectDecl>(target))
        return as_bytes(tree, object->getType(), object->getValue());
    QualType type = argument.getParamTypeForDecl();
    bool decays = target->getType()->isArrayType() && type->isPointerType() &&
                  !tree.context().hasSimilarType(type->getPointeeType(), target->getType());
    return {type->isReferenceType() || decays ? ARGUMENT_NAME : ARGUMENT_ADDRESS,
            tree.handle(type),
            nullptr,
            tree.handle(target),
            {}};
}

WrittenArguments written(const Tree &tree, ArrayRef<TemplateArgument> arguments);

WrittenArgument written(const Tree &tree, const TemplateArgument &argument) {
    switch (argument.getKind()) {
    case TemplateArgument::Type:
        return {ARGUMENT_TYPE, tree.handle(argument.getAsType()), nullptr, {}, {}};
    case TemplateArgument::Integral: {
        SmallString<24> digits;
        argument.getAsIntegral().toString(digits);
        return {
            ARGUMENT_INTEGER, tree.handle(argument.getIntegralType()), tree.text(digits), {}, {}};
    }
    case TemplateArgument::NullPtr:
        return {ARGUMENT_INTEGER, tree.handle(argument.getNullPtrType()), "0", {}, {}};
    case TemplateArgument::Declaration:
        return as_declaration(tree, argument);
    case TemplateArgument::StructuralValue:
        return as_bytes(tree, argument.getStructuralValueType(), argument.getAsStructuralValue());
    case TemplateArgument::Template:
        return {ARGUMENT_NAME,
                {},
                nullptr,
                tree.handle(argument.getAsTemplate().getAsTemplateDecl()),
                {}};
    case TemplateArgument::Pack:
        return {ARGUMENT_PACK, {}, nullptr, {}, written(tree, argument.getPackAsArray())};
    default:
        return {};
    }
}

WrittenArguments written(const Tree &tree, ArrayRef<TemplateArgument> arguments) {
    LIST(WrittenArgument) list = {};
    for (const TemplateArgument &argument : arguments)
        tree.push(list, written(tree, argument));
    return {list.items, list.count};
}

} // namespace

WrittenArguments query_written_arguments(Arena *arena, CXCursor instance) {
    const Decl *declaration = declaration_of(instance);
    const TemplateArgumentList *arguments = nullptr;
    if (const auto *function = dyn_cast_or_null<FunctionDecl>(declaration))
        arguments = function->getTemplateSpecializationArgs();
    if (const auto *record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(declaration))
        arguments = &record->getTemplateArgs();
    if (const auto *variable = dyn_cast_or_null<VarTemplateSpecializationDecl>(declaration))
        arguments = &variable->getTemplateArgs();
    return arguments ? written(Tree(arena, instance), arguments->asArray()) : WrittenArguments{};
}

const Captures *query_captures(Arena *arena, CXCursor closure) {
    Tree tree(arena, closure);
    const auto *record = cast<CXXRecordDecl>(declaration_of(closure));
    auto *captures = tree.make<Captures>();
    captures->has_default = record->getLambdaCaptureDefault() != LCD_None;
    for (const LambdaCapture &capture : record->captures()) {
        const Decl *variable = capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
        const auto *parameter = dyn_cast_or_null<ParmVarDecl>(variable);
        tree.push(captures->list, Capture{tree.handle(variable), capture.isImplicit(),
                                          capture.getCaptureKind() == LCK_ByRef,
                                          parameter ? parameter->getFunctionScopeIndex() : 0,
                                          tree.handle(capture.getLocation())});
    }
    return captures;
}

template <class Attribute> static bool has_written(const Decl *declaration) {
    const auto *attribute = declaration->getAttr<Attribute>();
    return attribute && !attribute->isImplicit();
}

LambdaKind query_lambda_kind(CXCursor lambda) {
    const auto *node = cast<LambdaExpr>(expression_of(lambda));
    if (!has_written<CUDADeviceAttr>(node->getCallOperator()))
        return LAMBDA_PLAIN;
    if (has_written<CUDAHostAttr>(node->getCallOperator()))
        return LAMBDA_FOR_BOTH_SIDES;
    return node->hasExplicitResultType() ? LAMBDA_FOR_DEVICE_WITH_RESULT : LAMBDA_FOR_DEVICE;
}

static void add_device_closures(const Tree &tree, const FunctionDecl *function, CursorList &found) {
    for (const Decl *local : function->decls()) {
        const auto *record = dyn_cast<CXXRecordDecl>(local);
        if (!record || !record->isLambda())
            continue;
        const CXXMethodDecl *call = record->getLambdaCallOperator();
        if (has_written<CUDADeviceAttr>(call))
            tree.push(found, tree.handle(record));
        else
            add_device_closures(tree, call, found);
    }
}

CursorList query_device_closures(Arena *arena, CXCursor function) {
    CursorList found = {};
    const auto *instance = dyn_cast<FunctionDecl>(declaration_of(function));
    if (instance && instance->isTemplateInstantiation())
        add_device_closures(Tree(arena, function), instance, found);
    return found;
}

bool query_is_hidden(CXCursor declaration) {
    const auto *named = dyn_cast<NamedDecl>(declaration_of(declaration));
    const auto *space = named ? dyn_cast<NamespaceDecl>(named->getDeclContext()) : nullptr;
    if (!space || !space->isAnonymousNamespace() || !named->getDeclName())
        return false;
    // `struct ::Name` passes over functions and variables.
    return llvm::any_of(space->getParent()->getRedeclContext()->lookup(named->getDeclName()),
                        [&](const NamedDecl *other) {
                            return !isa<UsingShadowDecl, UsingDecl>(other) &&
                                   (!isa<TagDecl>(named) || isa<TypeDecl>(other));
                        });
}

bool query_has_qualified_pack(CXCursor function) {
    const FunctionDecl *declaration = declaration_of(function)->getAsFunction();
    const FunctionDecl *pattern = declaration->getTemplateInstantiationPattern();
    return llvm::any_of((pattern ? pattern : declaration)->parameters(),
                        [](const ParmVarDecl *one) {
                            const auto *pack = one->getType()->getAs<PackExpansionType>();
                            return pack && pack->getPattern().hasQualifiers();
                        });
}

bool query_is_constexpr(CXCursor function) {
    return declaration_of(function)->getAsFunction()->isConstexpr();
}

bool query_is_const_method(CXType function) {
    return type_in(function)->castAs<FunctionProtoType>()->isConst();
}

bool query_is_pack(CXCursor declaration) {
    const Decl *node = declaration_of(declaration);
    const auto *parameter = dyn_cast<ParmVarDecl>(node);
    const auto *function = parameter ? dyn_cast<FunctionDecl>(node->getDeclContext()) : nullptr;
    const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    if (!pattern)
        return node->isParameterPack();
    return llvm::any_of(pattern->parameters(), [&](const ParmVarDecl *other) {
        return other->isParameterPack() && other->getLocation() == node->getLocation();
    });
}

bool query_has_tag(CXCursor declaration) {
    const auto *tag = cast<TagDecl>(declaration_of(declaration));
    return tag->getIdentifier() && !isa<ClassTemplateSpecializationDecl>(tag);
}
