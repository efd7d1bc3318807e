#!/bin/bash
# Findings keep their lines below a use of a macro whose __LINE__ had to be set.
cat >main.cu <<'END'
#define LINE(x) __LINE__
__device__ int missing(int);
__global__ void kernel(int *out) {
    out[0] = LINE(
        1);
    out[1] = missing(1);
}
END
expect_status 1 "$CUDA2CL" check main.cu
expect_text "main.cu:6:"
echo 'int broken = unknown;' >>main.cu
expect_status 1 "$CUDA2CL" check main.cu
expect_text "main.cu:8:14"
