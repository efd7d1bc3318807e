#!/bin/bash
# The rules as people see and extend them.
for page in support diagnostics; do
    "$CUDA2CL" explain --page $page | cmp - "$SOURCE_DIR/docs/$page.md" ||
        fail "docs/$page.md is out of date; run scripts/update-docs"
done

expect_status 0 "$CUDA2CL" explain cudaMalloc threadIdx c2cl0101 cudnnCreate thrust::no_such_step float3 cublasSgemm
for text in c2clMalloc "get_local_id(2)" "is recursive" oneDNN "part of Thrust" "float3 needs no rule" \
    "cublasSgemm needs no rule"; do
    expect_text "$text"
done
expect_status 2 "$CUDA2CL" explain noSuchName

cp "$SOURCE_DIR"/examples/rules/* .
expect_status 1 "$CUDA2CL" check main.cu
expect_status 0 "$CUDA2CL" run --rules project.rules main.cu
expect_text "0x00000018"
echo 'void wait() { legacy_wait_for_device(); }' >old.cu
expect_status 1 "$CUDA2CL" check --rules project.rules old.cu
expect_text "[C2CL9000]"
expect_text "Call cudaDeviceSynchronize"
