// rusticl 22.3 loses a constant that meets a widened char in one variable.
// Right: 100
kernel void run(global int *out, int one) {
    int x = get_local_id(0), score = 100;
    if (x % 7) score = "translate"[x % 9];
    out[x] = score;
}
