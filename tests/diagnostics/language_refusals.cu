// What device code cannot have is refused where it stands, all in one run.
struct Root { int a; };
struct Branch : virtual Root {};
struct Thing { __device__ int get() const { return 1; } };
__device__ int undefined(int);

__global__ void hidden_init(int *out) {
  switch (int doubled = *out * 2; doubled) { // expect: C2CL0100
  case 2: *out = 1;
  }
}

__global__ void types(int *out, Branch *branch) {
  __int128 wide = *out; // expect: C2CL0103
  int (Thing::*method)() const = &Thing::get; // expect: C2CL0103
  int Root::*zeroed[2] = {}; // expect: C2CL0100
  *out = undefined(1); // expect: C2CL0102
}

#define ROW int[40]
#define RELEASE delete
__global__ void length_in_a_macro(int **out) { *out = new ROW; } // expect: C2CL0100
__global__ void keyword_in_a_macro(int *row) { RELEASE[] row; } // expect: C2CL0100
#define LENGTH(n) [n]
__global__ void bound_in_a_macro(int **out, int n) { *out = new int LENGTH(n); } // expect: C2CL0100

#define FROM_ONE i = 1;
__global__ void semicolon_in_a_macro(int *out, int i) { for (FROM_ONE i < 4;) out[i++] = 0; } // expect: C2CL0100
__global__ void range_with_init(int *out) {
  int values[] = {1, 2};
  for (*out = 0; int value : values) *out += value; // expect: C2CL0100
}
