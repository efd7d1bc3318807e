// Functions. A method takes `self`. An object that cannot be copied by its bytes is passed as a
// pointer to the temporary of the caller, and returned through a `result` pointer.
#ifndef CUDA2CL_FRONTEND_IMPORT_FUNCTIONS_H
#define CUDA2CL_FRONTEND_IMPORT_FUNCTIONS_H

#include "frontend/import/importer.h"

// The class `part` as its constructor and destructor see it, `offset` bytes into a `whole`. Only a
// class with virtual bases depends on what it is part of; for any other, `whole` is the class
// itself.
typedef struct {
    Class *part, *whole;
    int64_t offset;
} View;

typedef void Builder(Importer *im, Function *function);

// A function whose body is built once something that is kept calls it.
struct Function {
    IrFunction *ir;
    Builder *build;
    CXCursor cursor;            // its definition or declaration, unless it is made up
    const FunctionFacts *facts; // of `cursor`, or NULL
    CXType result_type;
    Class *owner;
    View view; // of a constructor or destructor
    bool is_built;
    CXCursor first_use;
    Location used_at; // the place in the user's code that led here
    IrVar *self, *result, *more_arguments;
    Object this_object; // in a lambda, that of the function around it
    CXCursor returned;  // the variable that is built in the place of the result
    Map locals;         // identity of a declaration to the IrExpr that is its place
    Map labels;         // identity of a label to its name, and each name to itself
};

Function *new_function(Importer *im, const char *name, Builder *build);
void add_self(Importer *im, Function *function, Class *owner, bool is_const, bool is_volatile);
void declare_signature(Importer *im, Function *function, CXType type);
void attach_declaration(Importer *im, Function *function, CXCursor declaration);
Function *import_function(Importer *im, CXCursor declaration);
Function *import_in_view(Importer *im, CXCursor declaration, View view);
// A call with `self`, if that is given, and then the caller's own parameters from `first` on.
IrExpr *forwarding_call(Importer *im, const Function *caller, const Function *callee, IrExpr *self,
                        size_t first);
void append_return(Importer *im, IrStmt *block, IrExpr *value); // of any type, void included
void import_function_body(Importer *im, Function *function);
void build_reachable(Importer *im, IrFunction *root);

#endif
