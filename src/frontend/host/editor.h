// What the files that find host edits share. Names, includes and launches are found in the tokens,
// so they are edited alike in every branch and macro; the rest is found in libclang's tree.
#ifndef CUDA2CL_FRONTEND_HOST_EDITOR_H
#define CUDA2CL_FRONTEND_HOST_EDITOR_H

#include "frontend/clang/cursors.h"
#include "frontend/clang/tokens.h"
#include "frontend/host/host.h"
#include "frontend/parse/unit.h"

#define LOCAL_TYPE_PREFIX "c2cl_local_"

typedef struct {
    size_t start, end;
} Span;
typedef LIST(Span) SpanList;

// One of the user's files.
typedef struct {
    HostFile *result;
    const char *name; // as clang found it, for diagnostics
    Tokens tokens;
    SpanList removed; // device code that the host compiler does not get
} Source;

// Where a token of the tree is written. `token` is NULL if that is in none of the user's files.
typedef struct {
    Source *source;
    const Token *token;
    CXSourceLocation location;
} Place;

typedef struct {
    Place open;
    const Token *close; // NULL where the braces are not written in one stretch of code
} Braces;

// A use of a macro that needs edits which its other uses must not get. It is written out.
typedef struct {
    Place use, definition; // the macro's name in each
    EditList edits;        // to the definition
} Expansion;

typedef struct {
    Arena *arena;
    Unit *unit;
    CXTranslationUnit tree; // the one that is being walked
    HostCode *code;
    LIST(Source *) sources;
    Map by_path, by_file; // to Source; the second is keyed by CXFile
    LIST(Expansion *) expansions;
    StringList local_types;   // the trailer calls the first one LOCAL_TYPE_PREFIX "1"
    bool refuses_local_types; // while spell_global_type runs
} HostEditor;

// host_sources.c
void add_sources(HostEditor *editor);
Source *source_of(const HostEditor *editor, CXFile file);
Place spelled_at(const HostEditor *editor, CXSourceLocation location);
Place expanded_at(const HostEditor *editor,
                  CXSourceLocation location); // the outermost macro's name
CXSourceLocation cursor_start(CXCursor cursor);
Location offset_location(const Source *source, size_t offset);
void replace_span(HostEditor *editor, Source *source, Span span, const char *text);
// The line ends within a span, each with its backslash if the span is in a directive.
const char *line_ends(Arena *arena, const Source *source, Span span, bool is_in_directive);
void cannot_edit(HostEditor *editor, Location location, const char *what);

// host_macros.c
// An edit that suits this use alone, should `place` be in a macro's definition.
void replace_for_use(HostEditor *editor, Place place, Span span, const char *text);
// The last token of the use of a macro that starts at `place`, or NULL if none starts there.
const Token *macro_use_last(const HostEditor *editor, Place place);
void write_out_expansions(HostEditor *editor);

// host_names.c
const char *host_name(const HostEditor *editor, const Token *token); // its text, after renaming
void rename_api(HostEditor *editor);
void edit_include(HostEditor *editor, CXCursor directive);

// host_branches.c
SpanList inactive_spans(const HostEditor *editor, CXTranslationUnit tree, const Source *source);
bool spans_contain(SpanList spans, size_t offset);
bool needs_host_parse(HostEditor *editor);
void warn_of_inactive_code(HostEditor *editor, CXTranslationUnit host_tree);
void warn_of_constant_branches(HostEditor *editor);

// host_launches.c
void edit_launches(HostEditor *editor);

// host_functions.c
CXCursor function_body(Arena *arena, CXCursor function); // or the null cursor
CXCursor function_pattern(CXCursor function);            // its template, or itself
bool is_pack(const HostEditor *editor, CXCursor parameter);
Braces find_braces(const HostEditor *editor, CXCursor body);
// These return whether the host compiler still gets the body.
bool edit_function(HostEditor *editor, CXCursor function);
bool edit_lambda_body(HostEditor *editor, CXCursor lambda);

// host_variables.c
void edit_variable(HostEditor *editor, CXCursor variable);
const char *host_copy_name(HostEditor *editor, CXCursor variable);

// host_spelling.c: names that hold at the end of the file, or NULL where there is none.
const char *spell_type(HostEditor *editor, CXType type);
const char *spell_global_type(HostEditor *editor, CXType type);    // NULL for local types too
const char *spell_scope(HostEditor *editor, CXCursor declaration); // ends in `::`
// One item, or a pack's. An item is NULL where it has no name.
StringList spell_template_argument(HostEditor *editor, CXCursor function, unsigned index);
const char *spell_parameter_types(HostEditor *editor, CXType function);
const char *spell_variable(HostEditor *editor, CXCursor variable); // without its scope
const char *spell_function(HostEditor *editor, CXCursor function);
const char *declaration_head(Arena *arena, CXCursor function); // as clang prints it
const char *join(Arena *arena, StringList items);              // with commas; NULL if an item is

// host_locals.c
CursorList template_parameters(Arena *arena, CXCursor cursor);
CXCursor call_operator(Arena *arena, CXCursor closure);
// Makes a lambda's or a local type nameable, and returns that name.
const char *name_local_type(HostEditor *editor, CXCursor declaration);

// host_trailer.c
const char *registration_trailer(HostEditor *editor, const IrModule *module, const char *symbol);

#endif
