#include "../../common/report.h"
#include "a.cuh"
#include <lib/scale.cuh>

static __constant__ int offset = 7;

__global__ void subtract(int *value) { *value -= offset; }

int main() {
    int *value = make_value(2);
    launch_scale(value);
    add_offset(value);
    subtract<<<1, 1>>>(value);
    report(LABEL, take_value(value));
}
