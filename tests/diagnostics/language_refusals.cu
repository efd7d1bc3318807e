// What device code cannot have is refused where it stands, all in one run.
struct Shape { __device__ virtual int sides() const { return 0; } };
struct Square : Shape {};
struct Pair { int first, second; };
__device__ int undefined(int);
__device__ int sum(int count, ...) { return count; }

__global__ void types(int *out, long double *precise, Shape *shape) {
  _Float16 narrow = *out; // expect: C2CL0103
  *out = *precise; // expect: C2CL0103
  *out = undefined(1); // expect: C2CL0102
  *out = dynamic_cast<Square *>(shape) != nullptr; // expect: C2CL0100
  *out = sum(1, Pair{1, 2}); // expect: C2CL0100
  switch ((__int128)*out) { // expect: C2CL0103
  case 2: *out = 1;
  }
  switch (*out) {
  case 1 ... 100000: *out = 0; // expect: C2CL0100
  }
}
