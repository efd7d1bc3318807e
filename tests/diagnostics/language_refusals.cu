// What device code cannot have is refused where it stands, all in one run.
struct Shape { __device__ virtual int sides() const { return 0; } };
struct Square : Shape {};
struct Pair { int first, second; };
__device__ int undefined(int);

__global__ void types(int *out, long double *precise, Shape *shape) {
  _Float16 narrow = *out; // expect: C2CL0103
  *out = *precise; // expect: C2CL0103
  *out = undefined(1); // expect: C2CL0102
  *out = dynamic_cast<Square *>(shape) != nullptr; // expect: C2CL0100
  printf("%d", Pair{1, 2}); // expect: C2CL0100
  switch ((__int128)*out) { // expect: C2CL0103
  case 2: *out = 1;
  }
  switch (*out) {
  case 1 ... 100000: *out = 0; // expect: C2CL0100
  }
}

struct Guard { int *count; __device__ ~Guard() { ++*count; } };
struct Sizes {
  const dim3 &block;
  __device__ Sizes() : block(blockDim) {} // expect: C2CL0100
};
__device__ void release(int *);

__global__ void lifetimes(int *out) {
  *out = Sizes().block.x;
  while (*out) Guard{out}, ({ if (*out > 1) break; }); // expect: C2CL0100
  int cleaned __attribute__((cleanup(release))) = 0; // expect: C2CL0100
  long double precise = *out, &alias = precise; // expect: C2CL0103
}

struct Counters { unsigned narrow : 3, full : 32; unsigned long wide : 20; };
__global__ void old_values(Counters c, int *out) {
  out[0] = c.narrow++ - 8 < 0; // expect: C2CL0100
  out[1] = *out < c.wide--; // expect: C2CL0100
  out[2] = -c.narrow-- / 2; // expect: C2CL0100
  out[c.narrow++] = (int)c.narrow++ - 8 < 0 && c.narrow-- > 0 && c.full++ - 8 < 0;
}
