// rusticl 22.3 on a CPU ends all loops of a work-item after 65,535 rounds.
// Right: 100000
kernel void run(global int *out, int one) {
    int rounds = 0;
    while (rounds < 100000 * one) rounds += 1 + out[9];
    out[0] = rounds;
}
