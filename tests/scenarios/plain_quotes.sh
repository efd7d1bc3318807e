#!/bin/bash
# A call that a C or C++ file quotes through two macros prints CUDA's name.
cat >check.h <<'END'
#include <cuda_runtime.h>
#include <stdio.h>
#define SHOW(call) printf("%s: %d, %s:%d\n", #call, (int)(call), __FILE__, __LINE__)
#define CHECK(call) SHOW(call)
END
printf '#include "check.h"\nint main(void) {\n    CHECK(cudaGetLastError());\n}\n' | tee main.c >main.cpp
for source in main.c main.cpp; do
    expect_status 0 "$CUDA2CL" nvcc $source -o program
    expect_no_text C2CL
    expect_status 0 ./program
    expect_text "cudaGetLastError(): 0, $source:3"
done

# Other files are compiled once.
sed -i s/CHECK/SHOW/ main.cpp
expect_status 0 "$CUDA2CL" nvcc -v -c main.cpp
expect_no_text host.cpp
