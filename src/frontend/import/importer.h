// The state of one import, and what every part of the importer needs: refusals, locations and the
// identity of declarations.
//
// The importer walks what kernels reach, and lowers C++ to the C of ir.h on the way. It decides
// nothing about the language: which constructor runs, what a cast does and how long a temporary
// lives are Clang's answers, read through frontend/clang. A node that it does not know is refused.
#ifndef CUDA2CL_FRONTEND_IMPORT_IMPORTER_H
#define CUDA2CL_FRONTEND_IMPORT_IMPORTER_H

#include "frontend/clang/nodes.h"
#include "frontend/clang/values.h"
#include "frontend/frontend.h"
#include "frontend/parse/unit.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdnoreturn.h>

typedef struct Class Class;
typedef struct Function Function;

// An object and its class.
typedef struct {
    const IrExpr *place;
    const Class *class;
} Object;

// What surrounds the node that is being imported.
typedef struct {
    Function *function; // NULL within the first value of a static variable
    CXCursor at;        // where a refusal is reported
    int depth;
    Object aggregate;             // the object whose members are being given their values
    Object default_this;          // what `this` means within a default member initialiser
    CXCursor default_user;        // the outermost default argument or member initialiser
    const IrExpr *array_index;    // within the copy of an array
    struct Extension *extension;  // takes the temporaries that the variable at hand keeps alive
    const char *continue_label;   // where `continue` has to go, or NULL
    bool has_temporary, has_jump; // in the statement at hand: one to destroy; one in a `({ })`
} Surroundings;

typedef struct {
    Arena *arena;
    Arena *node_arena; // for query_node, whose answers last only as long as one function's import
    Unit *unit;
    UnitList others;
    IrModule *module;
    bool may_defer;
    Surroundings now;
    jmp_buf *recovery;
    // Of all units:
    Map definitions; // name to the CursorList of functions and variables that are defined with it
    Map macros;      // name to the CursorList of its definitions
    Map typedefs;    // identity of a class template's instance to the typedef that names it best
    // What has been imported:
    Map classes, aliases, own_types, functions, variables, constants, file_names;
    Map keys;   // those that distinct_key has given out
    Map opaque; // identity of a NODE_OPAQUE to the IrExpr that it stands for
    Map by_ir;  // IrFunction to Function
    LIST(Function *) unbuilt;
    LIST(Class *) declared_classes; // still without members
    int open_classes, pointer_depth;
    struct Dispatch *dispatch;
} Importer;

// Reports an error, and abandons the statement that is being imported.
noreturn void refuse(Importer *im, DiagnosticId id, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
noreturn void abandon(Importer *im); // the same, for an error that has been reported
// Runs `step`, and comes back here if it refuses.
void attempt(Importer *im, void (*step)(Importer *, void *), void *context);
void descend(Importer *im); // pairs with `im->now.depth--`

Location locate(Importer *im, CXCursor cursor);
bool is_library_code(CXCursor cursor);
const Unit *unit_of(const Importer *im, CXCursor cursor);

const void *identity(CXCursor cursor); // within one unit
// The same for one entity in all units of this import.
const char *entity_key(Importer *im, CXCursor declaration);
// `wish`, with a number added if another entity has it already.
const char *distinct_key(Importer *im, CXCursor declaration, const char *wish);
CXCursor find_definition(Importer *im, CXCursor declaration); // in any unit; else it does not exist
bool is_unique(Importer *im, CXCursor definition);            // a program may have only one
CXCursor definition_or_itself(Importer *im, CXCursor declaration);
void report_undefined(Importer *im, CXCursor declaration);

#endif
