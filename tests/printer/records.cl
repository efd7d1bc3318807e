// Records have CUDA's layout, and memory that is read as another type may alias.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// The host shares these types, so the build stops if their layout is not CUDA's.
#define C2CL_ASSERT_LAYOUT(T, size, alignment) \
    typedef char c2cl_layout_of_##T[sizeof(T) == size && __alignof(T) == alignment ? 1 : -1]

#define C2CL_ASSERT_OFFSET(T, field, offset) \
    typedef char c2cl_offset_in_##T##_of_##field[__builtin_offsetof(T, field) == offset ? 1 : -1]

typedef struct Node Node;

struct __attribute__((may_alias)) Node {
    global Node *next;
    ushort bits;
    bool is_leaf;
};
C2CL_ASSERT_LAYOUT(Node, 16, 8);

typedef struct {
    float x;
    float y;
    float z;
} cuda_float3;
C2CL_ASSERT_LAYOUT(cuda_float3, 12, 4);

typedef struct __attribute__((aligned(32))) {
    cuda_float3 position;  // 12 bytes, unlike OpenCL's
    uchar c2cl_padding1[20];
    double mass;
    char tag;
} Particle;
C2CL_ASSERT_LAYOUT(Particle, 64, 32);
C2CL_ASSERT_OFFSET(Particle, mass, 32);

typedef struct __attribute__((may_alias)) {
    ulong words[2];
} Node_bits;

typedef struct __attribute__((packed)) {
    char version;
    int length;
} Header;
C2CL_ASSERT_LAYOUT(Header, 5, 1);

typedef int punned_int __attribute__((may_alias));

static uint Node_set_depth(global Node *self, uint value) {
    self->bits = (self->bits & 0xffff0007u) | ((value & 0x1fffu) << 3);
    return ((uint)self->bits >> 3) & 0x1fffu;
}

kernel void records(global Particle *particles, Node_bits first_arg, global const Header *header,
                    global float4 *colours) {
    Node first = *(Node *)&first_arg;
    Particle made = {.position = {1, 2, 3}, .mass = 4.0};
    particles[0] = made;
    Node_set_depth(first.next, (int)(first.bits & 0x7u) + header->length);
    ((global float *)&colours[(uint)get_local_id(0)])[3] = 1;
}

kernel void puns(global float *values, global int *untouched) {
    global punned_int *bits = (global punned_int *)values;
    bits[1] = untouched[0];
    untouched[1] = as_int(values[2]);
}
