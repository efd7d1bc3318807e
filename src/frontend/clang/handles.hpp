// A libclang cursor or type holds a pointer to Clang's own node. This header goes from one to the
// other in both directions, so that C also gets handles for the nodes that libclang never visits.
#ifndef CUDA2CL_FRONTEND_CLANG_HANDLES_HPP
#define CUDA2CL_FRONTEND_CLANG_HANDLES_HPP

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>

#include <clang-c/Index.h>

extern "C" {
#include "frontend/clang/declarations.h"
#include "frontend/clang/nodes.h"
#include "frontend/clang/values.h"
}

namespace cuda2cl {

using namespace clang;

inline const Decl *declaration_of(CXCursor cursor) {
    return clang_isDeclaration(cursor.kind) ? static_cast<const Decl *>(cursor.data[0]) : nullptr;
}

inline const Stmt *statement_of(CXCursor cursor) {
    return static_cast<const Stmt *>(cursor.data[1]);
}

inline const Expr *expression_of(CXCursor cursor) { return cast<Expr>(statement_of(cursor)); }

inline QualType type_in(CXType type) { return QualType::getFromOpaquePtr(type.data[0]); }

// The translation unit that a query is about, and the arena that takes its answer.
class Tree {
  public:
    Tree(Arena *arena, CXCursor cursor)
        : arena(arena), unit(clang_Cursor_getTranslationUnit(cursor)) {}
    Tree(Arena *arena, CXType type)
        : arena(arena), unit(static_cast<CXTranslationUnit>(type.data[1])) {}

    ASTContext &context() const {
        return static_cast<const Decl *>(clang_getTranslationUnitCursor(unit).data[0])
            ->getASTContext();
    }

    CXCursor handle(const Stmt *node) const {
        if (!node)
            return clang_getNullCursor();
        return {isa<Expr>(node) ? CXCursor_UnexposedExpr : CXCursor_UnexposedStmt,
                0,
                {nullptr, node, unit}};
    }

    CXCursor handle(const Decl *node) const {
        if (!node)
            return clang_getNullCursor();
        // libclang fills in the rest, which is the same for each declaration of one entity.
        CXCursor cursor =
            clang_getCanonicalCursor({CXCursor_UnexposedDecl, 0, {node, nullptr, unit}});
        cursor.data[0] = node;
        return cursor;
    }

    // It keeps its typedefs, but has the kind of the type behind them.
    CXType handle(QualType node) const {
        CXType type = {CXType_Invalid, {node.getAsOpaquePtr(), unit}};
        if (node.isNull())
            return type;
        type.kind = CXType_Unexposed;
        type.kind = node->isChar8Type() ? CXType_UChar : clang_getCanonicalType(type).kind;
        return type;
    }

    CXSourceLocation handle(SourceLocation place) const {
        return {{&context().getSourceManager(), &context().getLangOpts()}, place.getRawEncoding()};
    }

    const char *text(StringRef string) const {
        auto *copy = static_cast<char *>(arena_alloc(arena, string.size() + 1));
        llvm::copy(string, copy);
        return copy;
    }

    template <class Answer> Answer *make() const { return NEW(arena, Answer); }

    template <class List, class Item> void push(List &list, const Item &item) const {
        list.items = static_cast<decltype(list.items)>(
            list_reserve(arena, list.items, list.count, &list.capacity, sizeof *list.items));
        list.items[list.count++] = item;
    }

    template <class Nodes> CursorList handles(const Nodes &nodes) const {
        CursorList list = {};
        for (const auto *node : nodes)
            push(list, handle(node));
        return list;
    }

    BaseClass base(const CXXBaseSpecifier &specifier, CharUnits offset = CharUnits::Zero()) const {
        return {handle(specifier.getType()), offset.getQuantity(), specifier.isVirtual()};
    }

  private:
    Arena *arena;
    CXTranslationUnit unit;
};

} // namespace cuda2cl

#endif
