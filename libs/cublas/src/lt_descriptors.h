// What cuBLASLt's opaque descriptors hold.
#ifndef CUDA2CL_LIBS_LT_DESCRIPTORS_H
#define CUDA2CL_LIBS_LT_DESCRIPTORS_H

#include "api.h"

#include <cublasLt.h>

typedef struct __attribute__((may_alias)) {
    int32_t type, order, batches, batch_mode;
    int64_t rows, columns, leading, batch_step;
} Layout;

enum { OPERAND_A, OPERAND_B, OPERAND_C, OPERAND_D, OPERAND_COUNT };

// A type of -1 stands for the default.
typedef struct __attribute__((may_alias)) {
    int32_t compute, scale_type, pointer_mode, operations[3], fill_mode, epilogue;
    int32_t bias_type, auxiliary_type, scale_modes[OPERAND_COUNT], processor_target;
    int8_t sums_fast;
    void *bias, *auxiliary, *scales[OPERAND_COUNT], *largest;
    int64_t bias_step, auxiliary_leading, auxiliary_step, alpha_step;
} Operation;

typedef struct __attribute__((may_alias)) {
    int32_t scale_type, pointer_mode, operations[2];
} Transform;

#endif
