// rusticl 22.3 ignores the alignment of a private variable.
// Right: 0
kernel void run(global int *out, int one) {
    char first[3] __attribute__((aligned(64))), second[3] __attribute__((aligned(64)));
    first[one] = second[one] = 0;
    out[0] = (size_t)first % 64 + (size_t)second % 64 + first[one] + second[one];
}
