// Instances of templates take the names that the source's typedefs give them.

// The host shares these types, so the build stops if their layout is not CUDA's.
#define C2CL_ASSERT_LAYOUT(T, size, alignment) \
    typedef char c2cl_layout_of_##T[sizeof(T) == size && __alignof(T) == alignment ? 1 : -1]

// NVIDIA's compiler can hang on a struct argument that comes straight from another address space.
#define c2cl_copy(place) ((void)0, place)

typedef struct {
    float parts[3];
} geometry_vec3;
C2CL_ASSERT_LAYOUT(geometry_vec3, 12, 4);

typedef struct {
    int parts[2];
} geometry_ivec2;
C2CL_ASSERT_LAYOUT(geometry_ivec2, 8, 4);

static float *geometry_vec3_at(geometry_vec3 *self, int i) {
    return &self->parts[i];
}

static global const float *geometry_vec3_at_global(global const geometry_vec3 *self, int i) {
    return &self->parts[i];
}

static geometry_vec3 geometry_vec3_subtract(geometry_vec3 a, global const geometry_vec3 *b) {
    for (int i = 0; i < 3; i++) *geometry_vec3_at(&a, i) -= *geometry_vec3_at_global(b, i);
    return a;
}

static geometry_vec3 geometry_vec3_subtract_float(geometry_vec3 a, float b) {
    for (int i = 0; i < 3; i++) *geometry_vec3_at(&a, i) -= b;
    return a;
}

static const float *geometry_vec3_at_private(const geometry_vec3 *self, int i) {
    return &self->parts[i];
}

static float geometry_inner(const geometry_vec3 *a, const geometry_vec3 *b) {
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += *geometry_vec3_at_private(a, i) * *geometry_vec3_at_private(b, i);
    return sum;
}

static int *geometry_ivec2_at(geometry_ivec2 *self, int i) {
    return &self->parts[i];
}

static const int *geometry_ivec2_at_2(const geometry_ivec2 *self, int i) {
    return &self->parts[i];
}

static geometry_ivec2 geometry_ivec2_subtract(geometry_ivec2 a, const geometry_ivec2 *b) {
    for (int i = 0; i < 2; i++) *geometry_ivec2_at(&a, i) -= *geometry_ivec2_at_2(b, i);
    return a;
}

static int geometry_part_1(const geometry_ivec2 *a) {
    return *geometry_ivec2_at_2(a, 1);
}

kernel void distances(global const geometry_vec3 *points, geometry_ivec2 cell, global float *out) {
    geometry_vec3 step = geometry_vec3_subtract_float(geometry_vec3_subtract(c2cl_copy(points[1]),
                                                      &points[0]), 0.5f);
    float value = geometry_inner(&step, &step);
    geometry_ivec2 object = geometry_ivec2_subtract(cell, &cell);
    *out = value + geometry_part_1(&object);
}
