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

struct Flags { int low : 4, high : 4; };
struct Guard { int uses; __device__ Guard() {} __device__ Guard(Guard &&) {} __device__ ~Guard() { uses--; } };
struct Guarded { const Guard &guard; };
template <class... T> __device__ int doubled(T... values) {
  return [...twice = 2 * values] { return (twice + ...); }(); // expect: C2CL0100
}
__global__ void chosen(Flags *flags, int n) {
  (n ? flags->low : flags->high) = 1; // expect: C2CL0100
  Guarded guarded = n ? Guarded{Guard()} : Guarded{Guard()}; // expect: C2CL0100
  Guard guard, moved[] = {static_cast<Guard &&>(guard)}; // expect: C2CL0100
  flags->low = doubled(n, 2);
  flags->high = __builtin_is_constant_evaluated(); // expect: C2CL0107
}
