// Pointers whose space changes, hides in memory, or passes through an integer.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Node { Node *next; int value; short small : 5; float4 wide; };
struct Span { int *first, *last; };
union Bits { int *pointer; uintptr_t number; };

__constant__ int fixed[4] = {100, 200, 300, 400};
__device__ int stored[4] = {10, 20, 30, 40};
__device__ int *remembered = &stored[1];

template <class T> __device__ void exchange(T &a, T &b) { T old = a; a = b; b = old; }
__device__ int sum(const int *p, const int *end) { int s = 0; while (p != end) s += *p++; return s; }
__device__ int maybe(const int *p) { return p ? *p : -1; }
__device__ int length(const char *s) { int n = 0; for (; *s; ++s) n++; return n; }

__global__ void swapped(int *out, int *data, int n) {
  __shared__ int tile[4];
  int own[4] = {1, 2, 3, 4}, *a = tile, *b = data;
  for (int i = 0; i < 4; i++) tile[i] = 5 + i, data[i] = 50 + i;
  for (int round = 0; round < n; round++) exchange(a, b);
  out[0] = a[1] + b[2];
  Span spans[] = {{own, own + 4}, {tile + 1, tile + 4}, {stored, stored + n}};
  for (Span span : spans) out[1] = out[1] * 3 + sum(span.first, span.last) + (span.last - span.first);
  data = n > 2 ? tile : data;
  atomicAdd(data + 1, 7);
  data += 3, --data, (*data)++, data[-1] <<= 1;
  out[2] = tile[1] * 100 + tile[2];
  out[3] = (a == tile) + (b == tile) * 2 + (data > tile) * 4 + maybe(nullptr) * 10 + maybe(tile) * 100;
  const int *any = n == 3 ? fixed : n == 2 ? own : nullptr;
  memcpy(b, any, 8);
  out[4] = maybe(any) + tile[1] + *remembered;
  char word[] = "seven";
  out[5] = length(n > 2 ? "three" + 1 : word) * 10 + length(word);
}

__global__ void linked(int *out, Node *far, int n) {
  __shared__ Node near[2];
  Node own = {nullptr, 1, 2};
  near[0] = {&own, 2, -3}, near[1] = {far, 3, 4}, *far = {near, 4, 5};
  for (Node *node = &near[1]; node; node = node->next) {
    node->small++;
    node->wide.y = node->value * n;
    Node copy = *node;
    out[0] = out[0] * 20 + copy.small + copy.wide.y;
  }
}

__global__ void through_integers(int *out, int n) {
  extern __shared__ char bytes[];
  int *aligned = (int *)(((uintptr_t)(bytes + 1) + 15) & ~(uintptr_t)15), own = 6;
  aligned[0] = n;
  out[0] = *(int *)(bytes + 16) + (uintptr_t)aligned % 16;
  uintptr_t addresses[] = {(uintptr_t)aligned, (uintptr_t)&own, (uintptr_t)out};
  for (uintptr_t address : addresses) out[1] = out[1] * 10 + *(int *)address;
  Bits bits = {aligned - 1};
  bits.number += sizeof(int);
  void *opaque = &bits.pointer;
  out[2] = **(int **)opaque;
  int **slots = (int **)(bytes + 32);
  slots[0] = &own, slots[1] = out;
  out[3] = *slots[0] * 10 + *slots[1];
}

static void report(const char *name, int *out, int count) {
  int values[8];
  printf("%s (%s):", name, cudaGetErrorName(cudaGetLastError()));
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; i++) printf(" %d", values[i]);
  printf("\n");
  cudaMemset(out, 0, sizeof values);
}

int main() {
  int *out;
  Node *node;
  cudaMalloc(&out, 16 * sizeof(int));
  cudaMalloc(&node, sizeof(Node));
  cudaMemset(out, 0, 16 * sizeof(int));
  swapped<<<1, 1>>>(out, out + 8, 3);
  report("swapped", out, 6);
  linked<<<1, 1>>>(out, node, 3);
  report("linked", out, 1);
  through_integers<<<1, 1, 64>>>(out, 3);
  report("through integers", out, 4);
}
