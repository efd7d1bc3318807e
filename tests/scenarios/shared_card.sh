# A card that other processes use too offers only what is left, and refuses more as CUDA does.
cat >fill.cu <<'CUDA'
#include <cstdio>
#include <vector>
const size_t MIB = 1 << 20;
static size_t room() {
    size_t available = 0, total;
    cudaMemGetInfo(&available, &total);
    return available;
}
static void fill(size_t piece) {
    std::vector<void *> pieces;
    for (void *next; !cudaMalloc(&next, piece * MIB);)
        pieces.push_back(next);
    printf("%zu of %zu MiB, then %s\n", pieces.size(), piece, cudaGetErrorName(cudaGetLastError()));
    for (void *each : pieces)
        cudaFree(each);
}
int main() {
    printf("%zu MiB are free\n", room() / MIB);
    fill(50);
    printf("%zu MiB are free again\n", (room() + MIB / 2) / MIB);
    fill(30);
    void *all;
    return cudaMalloc(&all, room());
}
CUDA
"$CUDA2CL" nvcc fill.cu "$SOURCE_DIR/tests/inputs/runtime/shared_card.c" -I "$SOURCE_DIR/src" -o fill \
    -Xlinker --wrap=c2cl_find_quirks,--wrap=clCreateBuffer,--wrap=clReleaseMemObject,--wrap=dlopen,--wrap=dlsym
expect_status 0 ./fill
expect_text "192 MiB are free"
expect_text "4 of 50 MiB, then cudaErrorMemoryAllocation"
expect_text "192 MiB are free again"
expect_text "7 of 30 MiB, then cudaErrorMemoryAllocation"
