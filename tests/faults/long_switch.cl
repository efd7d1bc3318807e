// rusticl 25.0 on a CPU crashes on a long switch whose cases return.
// Right: 3
#define ONE(n) case n: out[n % 8 + 8] = n; return 3 * n;
#define FOUR(n) ONE((n)) ONE((n + 1)) ONE((n + 2)) ONE((n + 3))
#define SIXTEEN(n) FOUR(n) FOUR(n + 4) FOUR(n + 8) FOUR(n + 12)
#define MANY(n) SIXTEEN(n) SIXTEEN(n + 16) SIXTEEN(n + 32) SIXTEEN(n + 48)
static int choose(global int *out, int n) {
    switch (n) { MANY(0) MANY(64) }
    return 0;
}
kernel void run(global int *out, int one) { out[0] = choose(out, one); }
