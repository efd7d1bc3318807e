// What the files that find host edits share. Names, includes and launches are found in the tokens,
// so they are edited alike in every branch and macro; the rest is found in libclang's tree.
#ifndef CUDA2CL_FRONTEND_HOST_EDITOR_H
#define CUDA2CL_FRONTEND_HOST_EDITOR_H

#include "frontend/clang/cursors.h"
#include "frontend/clang/host_queries.h"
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

// The statement that replaces a body.
typedef struct {
    const char *general; // for every use of the macro that holds the body, or NULL
    const char *particular;
    bool is_kernel;
} BodyEdit;

typedef struct MacroUse MacroUse;
typedef struct Removal Removal;

typedef struct {
    Arena *arena;
    Unit *unit;
    CXTranslationUnit tree; // the one that is being walked
    const IrModule *module; // NULL for C and C++
    HostCode *code;
    LIST(Source *) sources;
    Map by_path, by_file; // to Source; the second is keyed by the file's identity

    // Sets of names, from survey.c.
    Map macros;                           // all that the user's files define
    Map for_host, for_device, for_kernel; // the three qualifiers, and the macros that give each
    Map counting;                         // __COUNTER__, and the macros that may expand it
    Map quoting;                          // those that apply `#` to an argument
    Map forwarding;                       // those that pass an argument on to be quoted
    Map on_way_to_quote;                  // those of the last two kinds
    Map redefined;                        // those that have definitions which differ
    Map rival_quoting; // those of them on the way to a quote, and the macros that name such
    Map warned_quotes;

    Map first_included; // by the `#` of an #include that names a macro
    Map varying;        // those of them that have included another file too

    LIST(Removal *) removals;
    Map kept_bodies, kernel_bodies; // by their opening token
    LIST(MacroUse *) uses;
    Map use_by_name;
    Map copies, copies_known; // see occurrence_in_use
    StringList local_types;   // the trailer calls the first one LOCAL_TYPE_PREFIX "1"
    bool sides_differ;        // a directive tests __CUDA_ARCH__
    bool has_rival_quotes;    // a use that quotes CUDA's names goes through a redefined macro
    bool refuses_local_types; // while spell_global_type runs
} HostEditor;

// sources.c
void add_sources(HostEditor *editor);
// Unless it is needed, it is added only if it is the user's or has device code.
void add_source(HostEditor *editor, CXFile file, bool is_needed);
CXFile file_at(CXSourceLocation location);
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

// library_headers.c
bool add_library_headers(HostEditor *editor); // false if there were no more

// macros.c
// An edit that suits this use alone, should `place` be in a macro's definition.
void replace_for_use(HostEditor *editor, Place place, Span span, const char *text);
// The last token of the use of a macro that starts at `place`, or NULL if none starts there.
const Token *macro_use_last(const HostEditor *editor, Place place);
bool has_parameters(const Token *name); // of a macro, in its definition
// Which of the copies of a token in the expansion of one outermost use this is.
size_t occurrence_in_use(HostEditor *editor, Place place);
void plan_write_out(HostEditor *editor, Source *source, const Token *name);
void write_out_uses(HostEditor *editor);
void edit_remaining_uses(HostEditor *editor);

// survey.c
void survey_macros(HostEditor *editor);
bool mentions(const Map *names, const Token *first, const Token *last);
const Token *arguments_last(const Token *name); // the `)` of `name(...)`, or NULL

// names.c
const char *host_name(const HostEditor *editor, const Token *token);  // its text, after renaming
const char *renamed_word(const HostEditor *editor, const char *word); // or NULL
const char *renamed_text(const HostEditor *editor, const char *code);
void warn_of_names(HostEditor *editor);
void rename_api(HostEditor *editor);
void plan_forwarded_quotes(HostEditor *editor);
void edit_include(HostEditor *editor, CXCursor directive);

// branches.c
SpanList inactive_spans(const HostEditor *editor, CXTranslationUnit tree, const Source *source);
bool spans_contain(SpanList spans, size_t offset);
bool is_chosen_by_architecture(const Token *hash);
bool needs_host_parse(HostEditor *editor);
void warn_of_inactive_code(HostEditor *editor, CXTranslationUnit host_tree);

// launches.c
void edit_launches(HostEditor *editor);

// functions.c
CXCursor function_body(Arena *arena, CXCursor function); // or the null cursor
CXCursor function_pattern(CXCursor function);            // its template, or itself
// These return whether the host compiler still gets the body.
bool edit_function(HostEditor *editor, CXCursor function);
bool edit_lambda_body(HostEditor *editor, CXCursor lambda);
void protect_function(HostEditor *editor, CXCursor function); // of a C or C++ file

// stubs.c
const char *stub_address(Arena *arena, CXCursor kernel, const char *name);
void edit_kernel(HostEditor *editor, CXCursor kernel, Braces braces);

// bodies.c
Braces find_braces(const HostEditor *editor, CXCursor body);
void keep_body(HostEditor *editor, CXCursor body);
void remove_body(HostEditor *editor, Braces braces, BodyEdit edit);
void protect_body(HostEditor *editor, Braces braces, bool is_kernel); // from other units' edits
void apply_removals(HostEditor *editor);

// variables.c
void edit_variable(HostEditor *editor, CXCursor variable);
void edit_variable_template(HostEditor *editor, CXCursor declaration);
bool is_managed(Arena *arena, CXCursor variable);
const char *host_copy_name(HostEditor *editor, CXCursor variable);

// spelling.c: names that hold at the end of the file, or NULL where there is none.
const char *spell_type(HostEditor *editor, CXType type);
const char *spell_global_type(HostEditor *editor, CXType type);    // NULL for local types too
const char *spell_scope(HostEditor *editor, CXCursor declaration); // ends in `::`
// One item, or a pack's. An item is NULL where it has no name.
StringList spell_argument(HostEditor *editor, const WrittenArgument *argument);
const char *spell_parameter_types(HostEditor *editor, CXType function);
const char *spell_instance(HostEditor *editor, CXCursor declaration); // without its scope
const char *spell_function(HostEditor *editor, CXCursor function);
const char *join(Arena *arena, StringList items); // with commas; NULL if an item is

// locals.c
CursorList template_parameters(Arena *arena, CXCursor cursor);
CXCursor call_operator(Arena *arena, CXCursor closure);
// Makes a lambda's or a local type nameable, and returns that name.
const char *name_local_type(HostEditor *editor, CXCursor declaration);

// compiler_checks.c: directives that stop the build of a port with the wrong compiler.
const char *compiler_checks(HostEditor *editor, const IrModule *module);

// trailer.c
const char *registration_trailer(HostEditor *editor, const IrModule *module, const char *symbol);

#endif
