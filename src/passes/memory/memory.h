// The passes that settle where data lives, how kernels get at it, and what may alias.
#ifndef CUDA2CL_PASSES_MEMORY_MEMORY_H
#define CUDA2CL_PASSES_MEMORY_MEMORY_H

#include "passes/pass.h"

void place_variables(Pass *pass); // decides which read-only variables fit `constant` memory
void infer_address_spaces(Pass *pass);
void thread_variables(Pass *pass); // shared and device variables become parameters
void lower_kernel_arguments(Pass *pass);
void reach_components(Pass *pass); // a vector's components become objects of their own
void allow_type_punning(Pass *pass);
void copy_struct_arguments(Pass *pass);
void delay_constant_addresses(Pass *pass);
void keep_indices_constant(Pass *pass); // so that NVIDIA's compiler keeps arrays in registers
void hide_fragile_values(Pass *pass);   // from Mesa's optimiser

#endif
