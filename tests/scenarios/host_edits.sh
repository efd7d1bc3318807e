#!/bin/bash
# A port prints what CUDA would where macros quote its calls, and shares headers with plain C++.
mkdir tree
cat >tree/shared.h <<'END'
#ifdef __CUDACC__
#define ON_DEVICE __device__
#else
#define ON_DEVICE
#endif
ON_DEVICE inline int triple(int x) { return 3 * x; }
int on_cpu(int x);
END
printf '#include "shared.h"\nint on_cpu(int x) { return triple(x); }\n' >tree/cpu.cpp
cat >tree/main.cu <<'END'
#include "shared.h"
#include <cstdio>
#define BYTES 4
#define SHOW(call) printf("%s: %d\n", #call, (int)(call))
#define FORWARD(call) SHOW(call)
__global__ void kernel(int *out) { *out = triple(2); }
int main() {
    int *d, h = 0;
    SHOW(cudaMalloc(&d, BYTES));
    kernel<<<1, 1>>>(d);
    FORWARD(cudaMemcpy(&h, d, BYTES,
                       cudaMemcpyDeviceToHost));
    printf("%d %d, line %d\n", h, on_cpu(3), __LINE__);
}
END
cat >expected <<'END'
cudaMalloc(&d, BYTES): 0
cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost): 0
6 9, line 13
END
expect_status 0 "$CUDA2CL" nvcc tree/main.cu tree/cpu.cpp -o direct
./direct | diff expected -

expect_status 0 "$CUDA2CL" translate tree -o port
expect_text 'c2clMemcpy(&h, d, BYTES' port/main.cu.cpp
expect_text '"cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost)"' port/main.cu.cpp
expect_text 'SHOW(cudaMalloc(&d, BYTES))' port/main.cu.cpp
diff tree/shared.h port/shared.h

# A kernel's stub cannot also be the body that a C++ file calls.
sed -i 's/__device__/__global__/; s/inline int triple.*/static void fill(int *p) { *p = 1; }/' tree/shared.h
printf '#include "shared.h"\nint on_cpu(int x) { return fill(&x), x; }\n' >tree/cpu.cpp
sed -i 's/triple(2)/2/' tree/main.cu
expect_status 2 "$CUDA2CL" translate tree -o refused
expect_text "shared.h:6"
