// Plain C keeps its names, comments, literals and shape.

#define TILE 16
#define SCALE 0.5f

typedef float real;

// Scales a vector in place.
kernel void scale_float(global float *v, float by, int n) {
    int i = (uint)get_group_id(0) * TILE + (uint)get_local_id(0);
    if (i < n) v[i] *= by;  // the last block may be short
}

/* Sorts a value into one of three bins.
 * Anything else is -1. */
static int bin_of(real x) {
    if (x < 0) return -1;
    else if (x < 1e-3f)
        return 0;
    else if (x <= SCALE) {
        return 0x1;
    } else {
        return 2;
    }
}

kernel void statements(global const real *restrict in, global int *out, uint n, char tag) {
    int sum = 0;
    global int *last = out + n - 1;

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
    *last = convert_int_sat(in[0] != 0 ? sqrt((float)n) : max((int)tag, 3));
    out[0] = convert_int_sat(in[(uint)get_local_id(0)] * in[(uint)get_local_id(0) + 1] +
                             in[(uint)get_local_id(0) + 2] * in[(uint)get_local_id(0) + 3] +
                             in[(uint)get_local_id(0) + 4]);
done:;
    long wide = (long)sum * n;
    out[1] = wide >> 32;
    // Nothing follows.
}
