// These loops end by their own progress, so no kernel here gets a second form.
__global__ void retries(int *v) {
  int old = *v, assumed;
  do {
    assumed = old;
    old = atomicCAS(v, assumed, assumed * 3);
  } while (old != assumed);
}
__global__ void probes(int *table, int slot) {
  while (atomicCAS(table + slot, 0, 1)) slot = (slot + 1) % 64;
}
__global__ void takes_work(int *head, int *v, int n) {
  for (int i; (i = atomicAdd(head, 1)) < n;) v[i] = 0;
}
__global__ void gives_up_early(volatile int *found, int *v, int n) {
  for (int i = 0; i < n && !*found; i++) v[i] = 0;
}
