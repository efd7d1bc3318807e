#include "a.cuh"
#include <lib/scale.cuh>

static __constant__ int offset = 100;

#include "part.cu"

void add_offset(int *value) {
    launch_scale(value);
    add<<<1, 1>>>(value);
}
