// rusticl 22.3 misjudges a comparison of a widened int with a constant.
// Right: 1
kernel void run(global int *out, int one) { out[0] = (long)one < 9; }
