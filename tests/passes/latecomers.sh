#!/bin/bash
# Lanes that meet from different rounds or statements: the form with flags traps and says where, and
# the scheduled form gives CUDA's result. Kernels in which no lane can be late are not watched.
set -eu
file="late \$1.cu"
cat >"$file" <<'END'
#include <cstdio>
#include <cstdlib>
const unsigned All = 0xffffffff;
__device__ int other() { return __shfl_xor_sync(All, 100 + threadIdx.x, 16); }
__device__ int unless(bool leaves) { if (leaves) return 0; return other(); }
__device__ int turn(const int *turns) { return *turns; }
__device__ void begin() {
#ifdef SCHEDULE
  __cuda2cl_schedule();
#endif
}
__global__ void loaded(int *out, const int *turns) {
  begin();
  for (int i = 0; i < 2; i++)
    if (turns[threadIdx.x] == i) out[threadIdx.x] = other();
}
__global__ void bound(int *out, const int *) {
  begin();
  for (int i = 0; i < 2; i++)
    if (threadIdx.x - 16 * i < 16) out[threadIdx.x] = other();
}
__global__ void trips(int *out, const int *turns) {
  begin();
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < (turns[threadIdx.x] == i); j++) out[threadIdx.x] = other();
}
__global__ void skipped(int *out, const int *turns) {
  begin();
  for (int i = 0; i < 2; i++) {
    if (turns[threadIdx.x] != i) continue;
    out[threadIdx.x] = other();
  }
}
__global__ void returned(int *out, const int *turns) {
  begin();
  for (int i = 0; i < 2; i++) out[threadIdx.x] += unless(turns[threadIdx.x] != i);
}
__global__ void called(int *out, int *turns) {
  begin();
  for (int i = 0; i < 2; i++, turns[threadIdx.x]--)
    if (!turn(turns + threadIdx.x)) out[threadIdx.x] = other();
}
__global__ void after(int *out, const int *turns) {
  begin();
  if (threadIdx.x < 16) out[threadIdx.x] = other();
  for (int i = 0; i < turns[0]; i++) __syncthreads();
  int second = other();
  if (threadIdx.x >= 16) out[threadIdx.x] = second;
}
template <class T, int N> __global__ void synced(int *out, const int *turns) {
  __shared__ T slots[N];
  begin();
  for (int i = 0; i < 2; i++)
    if (turns[threadIdx.x] == i) {
      slots[threadIdx.x] = 100 + threadIdx.x;
      __syncwarp();
      out[threadIdx.x] = slots[threadIdx.x ^ 16];
    }
}
int main(int, char **argv) {
  void *kernels[] = {(void *)loaded,   (void *)bound,  (void *)trips, (void *)skipped,
                     (void *)returned, (void *)called, (void *)after, (void *)synced<int, 32>};
  int host[64] = {}, *out, *turns;
  for (int i = 48; i < 64; i++) host[i] = 1;
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(out, host, sizeof host, cudaMemcpyHostToDevice);
  turns = out + 32;
  void *arguments[] = {&out, &turns};
  cudaLaunchKernel(kernels[atoi(argv[1])], 1, 32, arguments);
  cudaError_t error = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  puts(cudaGetErrorName(error));
  for (int i = 0; i < 32; i++)
    if (error || host[i] != 100 + (i ^ 16)) return 1;
}
END
"$CUDA2CL" nvcc "$file" -o flags
"$CUDA2CL" nvcc -DSCHEDULE "$file" -o scheduled
export CUDA2CL_PORTABLE=1
number=0
for place in 4:loaded 4:bound 4:trips 4:skipped 4:returned 4:called  4:after; do
  expect_status 1 ./flags $((number++))
  expect_text cudaErrorLaunchFailure
  [ "$(grep -cF "$file:${place%:*}: in kernel '${place#*:}': lanes reached" out)" = 1 ]
  expect_text __cuda2cl_schedule
done
./scheduled 0
./flags 7 # a late lane at __syncwarp is waited for

cat >punctual.cu <<'END'
__device__ int sum(int value) {
  for (int step = 16; step; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  return value;
}
__global__ void tail(int *p, int n) {
  if (threadIdx.x < n) *p = sum(*p) + sum(n);
}
__global__ void exits(int *p, int n) {
  n = sum(n);
  if (threadIdx.x >= n) return;
  *p = sum(*p);
}
__global__ void rows(int *p, int n) {
  for (int row = threadIdx.x / 32; row < n; row += 4) p[row] = sum(p[row]);
}
__global__ void invariant(int *p, int n) {
  bool is_inside = p[threadIdx.x];
  for (int i = 0; i < n; i++)
    if (is_inside) p[i] = sum(i);
}
__global__ void barriers(int *p, int n) {
  for (int i = 0; i < n; i++) {
    if (p[threadIdx.x] > i) p[threadIdx.x] = sum(i);
    __syncthreads();
  }
}
END
expect_status 0 "$CUDA2CL" translate punctual.cu -o port
expect_text c2cl_offer port/punctual.cu.cl
for name in c2cl_watch c2cl_turn log_buffer; do
  expect_no_text $name port/punctual.cu.cl
done
