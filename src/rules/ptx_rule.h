// The typed keys of a `ptx` row.
#ifndef CUDA2CL_RULES_PTX_RULE_H
#define CUDA2CL_RULES_PTX_RULE_H

#include "support/arena.h"

typedef enum {
    PTX_NO_TYPE,
    PTX_PRED,
    PTX_S8,
    PTX_U8,
    PTX_B8,
    PTX_S16,
    PTX_U16,
    PTX_B16,
    PTX_S32,
    PTX_U32,
    PTX_B32,
    PTX_S64,
    PTX_U64,
    PTX_B64,
    PTX_F32,
    PTX_F64,
    // These stand only in rows:
    PTX_LAST_TYPE, // of the opcode
    PTX_WIDE,      // twice as wide as that
    PTX_NO_RESULT
} PtxType;

typedef struct {
    PtxType type; // PTX_NO_TYPE: the operand must be `literal`
    const char *literal;
} PtxSource;

typedef LIST(PtxSource) PtxSources;

typedef struct {
    unsigned types; // bit 0 is PTX_PRED; 0 where the row holds for any type
    PtxSources sources;
    PtxType result, register_type;
    const char *predicate, *device; // or NULL
    bool is_load, is_store;
} PtxRule;

extern const char *const ptx_type_names[]; // from PTX_PRED on; NULL ends the list
PtxType ptx_type_named(const char *name);

#endif
