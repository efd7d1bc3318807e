// The kernels whose names start with `system` have atomics that the host may share.
__global__ void on_device(int *p, unsigned short *q) {
  unsigned short old = 0;
  __nv_atomic_add(p, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_compare_exchange_n(q, &old, 1, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
}
__global__ void system_named(long *p) { __nv_atomic_max(p, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM); }
__global__ void system_default(float *p) { __nv_atomic_sub(p, 1, __NV_ATOMIC_RELAXED); }
__global__ void system_swap(unsigned short *p) {
  unsigned short old = 0, wanted = 1;
  __nv_atomic_compare_exchange(p, &old, &wanted, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED);
}
__global__ void system_ptx(int *p) { asm volatile("red.relaxed.sys.global.add.s32 [%0], 1;" ::"l"(p) : "memory"); }
