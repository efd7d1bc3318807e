// Records have CUDA's layout, and memory that is read as another type may alias.

struct Particle {
    float3 position;  // 12 bytes, unlike OpenCL's
    alignas(32) double mass;
    char tag;
};

struct Node {
    Node *next;
    unsigned kind : 3, depth : 13;
    bool is_leaf;
};

struct __attribute__((packed)) Header {
    char version;
    int length;
};

__global__ void records(Particle *particles, Node first, const Header *header, float4 *colours) {
    Particle made = {{1, 2, 3}, 4.0};
    particles[0] = made;
    first.next->depth = first.kind + header->length;
    colours[threadIdx.x].w = 1;
}

__global__ void puns(float *values, int *untouched) {
    int *bits = (int *)values;
    bits[1] = untouched[0];
    untouched[1] = *(int *)&values[2];
}
