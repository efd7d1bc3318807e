// Variables at file scope become parameters, and shared ones move to the top of the kernel.

typedef float punned_float __attribute__((may_alias));

// Read-only, so it needs no parameter.
constant int offsets[5] = {-2, -1, 0, 1, 2};

static float filter(int at, local float *window, local float *extra, constant float *taps) {
    window[at + 2] = extra[at];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 5; k++) sum += taps[k] * window[at + 2 + offsets[k]];
    return sum;
}

kernel void smooth(global float *out, uchar mixes_arg, global void *rows_arg, global uint *calls,
                   local uint4 *dynamic_shared, constant float *taps, constant float (*mixer)[3]) {
    bool mixes = mixes_arg;
    global float *global *rows = (global float *global *)rows_arg;
    local float window[68] __attribute__((aligned(16)));  // with a halo
    local float *extra = (local float *)dynamic_shared;
    local int count;
    if ((uint)get_local_id(0) == 0) count = (*calls)++;
    float value = filter((uint)get_local_id(0), window, extra, taps);
    out[(uint)get_local_id(0)] = mixes ? value * mixer[1][2] :
        ((global punned_float *)rows[count])[0];
}
