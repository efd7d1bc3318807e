// Classes as C records with CUDA's offsets.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_CLASSES_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_CLASSES_H

#include "frontend/import/importer.h"

// A base class or a data member.
typedef struct {
    CXType type;
    const char *name;
    int64_t offset; // in bytes
    unsigned index; // of a data member, as query_member_index counts
    Class *base;    // NULL for a data member
    IrField *field; // NULL where it has no field of its own, and is reached by its offset
    LIST(IrField *) flattened; // then, the fields that stand in its owner for those of its class
    bool may_overlap;          // other members may live in its padding
    bool is_opaque;            // only its room is kept, since device code cannot use its type
} Member;

struct Class {
    CXType type;
    CXCursor cursor;
    const ClassFacts *facts;
    const IrType *ir;
    LIST(Member *) members;       // the bases that are not virtual, then the data members
    LIST(Member *) virtual_bases; // all of them, in the order of their construction
    IrField *class_id; // where CUDA has the pointer to a virtual table, unless a base has it
    bool is_defined, needs_destructor, holds_member_pointer, holds_class_id;
    // For host_layout.c:
    bool keeps_padding; // to the host compiler it is plain data, whose padding no other class uses
    int64_t host_data_size; // as ClassFacts.data_size
    const char *obstacle;   // why the host lays it out in another way than Clang, or NULL
};

void compare_with_host_layout(Importer *im, Class *class); // host_layout.c

Class *find_class(Importer *im, CXType type); // NULL for other types
Class *class_of(Importer *im, CXType type);   // refuses those, and incomplete ones
Class *parent_class(Importer *im, CXCursor member);
Class *element_class(Importer *im, CXType type); // of the innermost element, or NULL
bool is_passed_by_address(Importer *im, CXType type);
bool holds_member_pointer(Importer *im, CXType type);

// C has no mutable members, so a pointer to a class with any is never to const.
IrExpr *with_mutable_members(Importer *im, IrExpr *pointer, const Class *class);
const Member *member_for(Importer *im, CXCursor field);
IrExpr *member_place(Importer *im, IrExpr *object, const Member *member);
void store_member(Importer *im, IrStmt *block, IrExpr *object, const Member *member, IrExpr *value);

#endif
