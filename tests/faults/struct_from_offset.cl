// rusticl 22.3 crashes on a copy of a struct from an offset to a char pointer.
// Right: 1
typedef struct { int low, high; } Pair;
kernel void run(global int *out, int one) {
    Pair pair = *(global Pair *)((global char *)out + 32 * one);
    out[0] = pair.low + pair.high + one;
}
