// What the files that repair nvcc's dialect share. repairs.c explains how that works.
#ifndef CUDA2CL_FRONTEND_PARSE_REPAIRS_H
#define CUDA2CL_FRONTEND_PARSE_REPAIRS_H

#include "frontend/clang/cursors.h"
#include "frontend/clang/tokens.h"
#include "frontend/parse/unit.h"

// One of the user's files as the last parse read it, and the changes for the next.
typedef struct {
    CXFile file;
    const char *text;
    size_t size;
    Tokens tokens;
    EditList edits;
} Copy;

typedef struct {
    Arena *arena;
    CXTranslationUnit tree;
    LIST(Copy *) copies;
    CursorList functions; // the user's, with instances of templates but none that is local
    CXDiagnostic error;   // the one in hand
} Repairs;

// `token` is NULL outside the user's files.
typedef struct {
    Repairs *repairs;
    Copy *copy;
    const Token *token;
    CXSourceLocation location;
} Spot;

// repairs.c
Spot spot_at(Repairs *repairs, CXSourceLocation location);      // at a macro's use
Spot spot_spelled(Repairs *repairs, CXSourceLocation location); // in a macro's definition
void copy_file(Repairs *repairs, CXFile file);
bool keep_copies(Unit *unit, const Repairs *repairs); // for the next parse; false if none changed
void insert_before(Spot spot, const Token *token, const char *text);
void insert_after(Spot spot, const Token *token, const char *text);
void drop_tokens(Spot spot, const Token *first, const Token *last);

// repair_syntax.c
void repair_launches(Arena *arena, Copy *copy);
void drop_extern(Spot spot);
void drop_device(Spot spot);
void mark_shared(Spot spot);
void drop_initializer(Spot spot);
void drop_pragma(Spot spot);
void escape_registers(Spot spot);
void separate_operands(Spot spot);
void compare_with_null(Spot spot);
void cast_through_long(Spot spot);

// repair_qualifiers.c
CursorList find_split_functions(const Repairs *repairs);
void merge_qualifiers_of(Repairs *repairs, CXCursor function);
void merge_qualifiers(Spot spot);
void qualify_for_both_sides(Spot spot);
void qualify_defaulted_members(Repairs *repairs);
void allow_other_side(Spot spot);

// repair_captures.c
typedef LIST(CXSourceLocation) UnevenCaptures; // the first use of each
UnevenCaptures find_uneven_captures(const Repairs *repairs);
void force_capture(Spot spot);

// repair_templates.c
void mark_member_templates(Spot spot);
void name_own_class(Spot spot);
void drop_template_keyword(Spot spot);
void mark_typename(Spot spot);
void name_this(Spot spot);
void defer_member_access(Spot spot);
void expose_late_operator(Spot spot);
void name_class_member(Spot spot);
void empty_unused_template(Spot spot);
void withdraw_host_function(Spot spot);

#endif
