// rusticl 22.3 crashes on a private array of bytes with a constant first value.
// Right: 101
kernel void run(global int *out, int one) {
    char word[6] = "seven";
    out[0] = word[one];
}
