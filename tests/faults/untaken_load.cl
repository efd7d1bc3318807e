// rusticl 26.1 on a CPU runs a load in a branch that no work-item takes.
// Right: 1
kernel void run(global int *out, int one) {
    global int *none = (global int *)((global ulong *)out)[9];
    if (none) out[1] = *none;
    out[0] = one;
}
