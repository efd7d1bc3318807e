// A name changes only where OpenCL C needs that.

// The host shares these types, so the build stops if their layout is not CUDA's.
#define C2CL_ASSERT_LAYOUT(T, size, alignment) \
    typedef char c2cl_layout_of_##T[sizeof(T) == size && __alignof(T) == alignment ? 1 : -1]

#define x_2 3

typedef struct {
    int global_;
    int length;
} Grid;
C2CL_ASSERT_LAYOUT(Grid, 8, 4);

static float twice_float(float value) {
    return value + value;
}

static float my_dot(float a, float b) {
    return a * b;
}

static int twice_int(int value) {
    return 2 * value;
}

static int three(void) {
    return x_2;
}

kernel void kernel_(Grid grid, global float2 *local_, float half_, int gruc3b6uc39fe) {
    float step = my_dot(half_, twice_float(half_));
    for (int i = 0; i < grid.length; i++) {
        int gruc3b6uc39fe = twice_int(i);
        ((global float *)&local_[gruc3b6uc39fe])[1] = local_[i].x * step;
    }
    float fabs_2 = fabs(step);
    local_[gruc3b6uc39fe + grid.global_ + three()] = (float2)(fabs_2, 0);
}
