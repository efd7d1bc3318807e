// rusticl 22.3 on a CPU rounds the address of a misaligned private member down.
// Right: 7
kernel void run(global int *out, int one) {
    struct __attribute__((packed)) { char tag; int value; } item;
    for (int i = 0; i < 4 + one; i++) ((char *)&item)[i] = i == 1 ? 7 : 0;
    out[0] = item.value;
}
