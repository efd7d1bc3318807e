# Which buffers the descriptor lets the runtime mark `restrict`, and which it calls written.
cat > kernels.cu <<'END'
struct View { float *data; };
__device__ void store(View view, float value) { view.data[threadIdx.x] = value; }

__global__ void plain(float *sum_WR, const float *term_R) { sum_WR[0] += term_R[threadIdx.x]; }
__global__ void tiled(float *result_WR, float *source_R) {
    __shared__ float tile[32];
    tile[threadIdx.x] = source_R[threadIdx.x];
    __syncthreads();
    store(View{result_WR}, tile[31 - threadIdx.x]);
}
__global__ void talks(float *__restrict__ board_W, float *copy_WR) {
    board_W[threadIdx.x] = 1;
    __syncthreads();
    copy_WR[threadIdx.x] = board_W[31 - threadIdx.x];
}
__global__ void loops(float *state_W) {
    for (int i = 0; i < 4; i++) {
        state_W[threadIdx.x ^ i] += 1;
        __syncthreads();
    }
}
__global__ void counts(int *bins_W, const int *keys_R, int *seen_WR) {
    atomicAdd(&bins_W[keys_R[threadIdx.x]], 1);
    seen_WR[threadIdx.x] = 1;
}
__global__ void locks(int *lock_W, int *guarded_W, const int *step_R) {
    if (atomicExch(lock_W, 1) == 0) *guarded_W += *step_R;
}
__global__ void polls(volatile int *flag_, int *answer_W) { *answer_W = *flag_; }
__global__ void reads_far(View view, float *near_W, const float *other_R) {
    near_W[0] = view.data[0] + other_R[0];
}
__global__ void writes_far(size_t address, const float *maybe_same_) {
    *(float *)address = maybe_same_[0];
}
__global__ void hides(float *hidden_W) { *(float *)((size_t)hidden_W + 4) = 1; }
END
"$CUDA2CL" nvcc -c --keep --keep-dir . kernels.cu

# Each parameter's name ends in the flags that it should have.
sed -n 's/.*C2CL_BUFFER, "\([a-zA-Z_]*\)".*", \(.*\)},/\1 \2/p' kernels.cu.module.h |
    sed 's/ | //; s/C2CL_WRITTEN/W/; s/C2CL_MAY_RESTRICT/R/; s/ 0$/ /' > found
sed 's/ .*//; s/.*_\(.*\)/& \1/' found | diff - found
test "$(wc -l < found)" = 19
test "$(grep -c C2CL_FOLLOWS_POINTERS kernels.cu.module.h)" = 3
grep -q 'talks(global float \*board_W' kernels.cu.cl
