// Plain C keeps its names, comments, literals and shape.

#define TILE 16
#define SCALE 0.5f

typedef float real;

// Scales a vector in place.
template <class T> __global__ void scale(T *v, T by, int n) {
    int i = blockIdx.x * TILE + threadIdx.x;
    if (i < n) v[i] *= by;  // the last block may be short
}

/* Sorts a value into one of three bins.
 * Anything else is -1. */
__device__ int bin_of(real x) {
    if (x < 0) return -1;
    else if (x < 1e-3f)
        return 0;
    else if (x <= SCALE) {
        return 0x1;
    } else {
        return 2;
    }
}

__global__ void statements(const real *__restrict__ in, int *out, unsigned n, char tag) {
    int sum = 0, *last = out + n - 1;

#pragma unroll 4
    for (int i = 0, j = n; i < j; i++, j--)
        sum += bin_of(in[i]) - -j;

    switch (tag) {
    case 'a':
    case '\n': sum <<= 1; break;
    default: {
        sum = (sum & 3) == 1 || (sum > 9 && n) ? sum / 2 : -(sum + 1);
    }
    }

    do {
        if (sum & 1)
            goto done;
    } while (--sum > 0);
    *last = in[0] ? sqrtf(n) : max(tag, 3);
    out[0] = in[threadIdx.x] * in[threadIdx.x + 1] + in[threadIdx.x + 2] * in[threadIdx.x + 3] + in[threadIdx.x + 4];
done:
    long wide = (long)sum * n;
    out[1] = wide >> 32;
    // Nothing follows.
}

int main() { scale<<<1, TILE>>>((float *)0, 2.0f, 0); }
