// One parsed translation unit, as the files of the front end share it.
#ifndef CUDA2CL_FRONTEND_PARSE_UNIT_H
#define CUDA2CL_FRONTEND_PARSE_UNIT_H

#include "frontend/clang/tokens.h"
#include "frontend/parse/parse.h"
#include "support/edits.h"

#include <clang-c/Index.h>

typedef LIST(struct CXUnsavedFile) UnsavedList;

// What each compiler makes of `test(name)`. It is 0 to one that lacks the test.
typedef struct {
    const char *test;
    const char *name;      // NULL asks whether the test is defined
    const char *condition; // of an #if, to ask in place of the other two
    long host, clang;
} Question;
typedef LIST(Question) QuestionList;

// What lambda_kinds.c has put before a lambda.
typedef struct {
    const char *file;
    size_t offset;
    const char *text;
} LambdaMark;

struct Unit {
    Arena *arena;
    const Rules *rules;
    Diagnostics *diagnostics;
    ParseRequest request;
    CXIndex index;
    CXTranslationUnit device; // with a detailed preprocessing record and instantiations as children
    const char *headers;      // header_directory()
    bool has_errors;          // the tree has holes where clang gave up, and they are reported
    bool launches_from_device, has_forced_captures;
    Diagnostics holes;     // see frontend_holes()
    UnsavedList generated; // headers that exist only in memory
    UnsavedList repaired;  // what clang reads in place of these files
    Map repairs;           // from such a file's absolute path to the edits of each round
    bool tests_lambdas;    // for their kind
    LIST(LambdaMark) lambda_marks;
    const char *host_macros; // the host compiler's #define lines
    QuestionList questions;  // that the user's files ask with __has_builtin and its kin
    unsigned renamed_tests;  // the set of those that ANSWERS_HEADER stands in for
};

// Parses the unit's file as one side of the compilation sees it. NULL if there is no tree.
CXTranslationUnit parse_side(Unit *unit, bool is_host);
// The path of a precompiled header for these flags, made if need be; NULL if that fails.
const char *precompiled_prelude(Unit *unit, StringList own_flags, StringList user_flags);
// A header that replaces what clang predefines under these flags by the host compiler's macros. It
// is empty where there is no host compiler.
const char *compiler_macros(Unit *unit, StringList clang_flags);
const char *macro_header_path(const Unit *unit, bool is_host);
bool generate_header(Unit *unit, const char *path, const char *text); // returns whether it changed
StringList bare_flags(const Unit *unit, bool is_host);                // clang's, without the user's
const char *standard_flag(const Unit *unit);
bool is_set_by_flag(const Unit *unit, const char *name); // -D or -U
StringList host_preprocessor(const Unit *unit);          // the command, without its input
const char *run_host_compiler(const Unit *unit, StringList command, const char *input);
const char *host_macro(const Unit *unit, const char *name);  // its predefined value, or NULL
const char *host_header(const Unit *unit, const char *name); // the path of one that comes with it
void ask_host_questions(const Unit *unit, QuestionList questions);
void ask_clang_questions(const Unit *unit, QuestionList questions);
// Ours, clang's, or one of the C or C++ library.
bool is_compilers_file(const Unit *unit, CXFile file);
bool repair_feature_tests(Unit *unit);
bool repair_macro_lines(Unit *unit);
bool mark_lambdas(Unit *unit);
// The host compiler gets the marks of its own side, where lambdas and their qualifiers may differ.
void mark_host_lambdas(Unit *unit, CXTranslationUnit host_tree);
bool repair_files(Unit *unit); // returns whether another parse is worth trying
void repair_pragma_macros(Arena *arena, Tokens tokens, EditList *edits); // the host needs this too
bool is_shared_variable(Arena *arena, CXCursor variable); // as written, or as repaired
bool is_device_only(Arena *arena, CXCursor function);     // likewise
size_t original_offset(const Unit *unit, const char *file_name, size_t offset);
// An installed toolkit may be in a folder that compilers search by themselves.
bool is_toolkit_header(Arena *arena, CXTranslationUnit tree, CXFile file);
// A library may declare itself a system header, and is the user's still if -I finds it.
bool is_users_file(const Unit *unit, CXTranslationUnit tree, CXFile file);
// Empties them for the next parse, so that findings are the same with and without a toolkit.
bool hide_toolkit_headers(Unit *unit);
bool is_parse_error(Arena *arena, CXDiagnostic diagnostic); // one that nvcc has too
bool has_parse_errors(Arena *arena, CXTranslationUnit tree);
bool has_device_launch(Arena *arena, CXTranslationUnit tree);
// For the host side only CUDA's names and headers count: the host compiler judges the rest.
void report_parse_errors(Unit *unit, CXTranslationUnit tree, bool is_host);
const Rule *find_refusal(const Rules *rules, const char *name);
bool looks_like_cuda(const char *name);

#define ANSWERS_HEADER "host_answers.h"
#define HOST_COMPILER_FLAG "-ccbin="
#define HOST_FLAG "-Xcompiler="

// Each `device` row is declared with this annotation, followed by the row's Rule.index.
#define RULE_ANNOTATION "c2cl_rule:"
#define MANAGED_ANNOTATION "c2cl_managed"
// __launch_bounds__(...) is this annotation, with the bounds as its arguments.
#define LAUNCH_BOUNDS_ANNOTATION "c2cl_launch_bounds"
// Variables of a class with this annotation are device variables, as texture references are.
#define DEVICE_TYPE_ANNOTATION "c2cl_device_type"

#endif
