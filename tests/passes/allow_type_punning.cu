// A pointer from a cast may alias. So may one from a struct, but only among different types.
struct Same { float *in, *out; };
struct Mixed { int *in; float *out; };
__global__ void cast(float *v) { int *bits = (int *)v; *bits = 1; }
__global__ void same(Same s) { *s.out = *s.in; }
__global__ void mixed(Mixed m) { *m.out = *m.in; }
