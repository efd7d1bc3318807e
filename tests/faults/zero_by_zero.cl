// rusticl on a CPU takes a constant zero by anything for zero.
// Right: 1
kernel void run(global int *out, int one) { out[0] = isnan(0.0f / (one - 1)); }
