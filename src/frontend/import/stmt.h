// Statements. Each function appends what it imports to `block`.
#ifndef CUDA2CL_FRONTEND_IMPORT_STMT_H
#define CUDA2CL_FRONTEND_IMPORT_STMT_H

#include "frontend/import/importer.h"

// blocks.c
void import_block(Importer *im, IrStmt *block, CXCursor compound);
// Imports one statement with the comments that stand before it, and goes on if it is refused.
void import_after(Importer *im, IrStmt *block, CXSourceLocation previous_end, CXCursor cursor);
IrStmt *import_body(Importer *im, CXCursor cursor, CXCursor head); // what follows `head`, if any
void import_else(Importer *im, IrStmt *choice, CXCursor body, CXCursor otherwise);
void import_declarators(Importer *im, IrStmt *block, CursorList declarators);
// Adds a scope's statements, without braces if it declares nothing.
void append_scope(Importer *im, IrStmt *block, IrStmt *scope);
IrExpr *import_statement_expr(Importer *im, const Node *node);
IrStmt *last_statement(const IrStmt *block); // or NULL

// stmt.c
bool has_jump_target(CXCursor statement); // a label of any kind
void import_stmt(Importer *im, IrStmt *block, CXCursor cursor);

// assembly.c
IrStmt *import_assembly(Importer *im, CXCursor cursor);

#endif
