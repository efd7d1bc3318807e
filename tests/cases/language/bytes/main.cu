// The very bytes of values, and pointers that reach them in unusual ways. Each kernel gives a word.
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>

struct Row { float f[8]; };
__global__ void pun_through_member_array(unsigned *out, int zero) {
    out[2] = 1;
    *(((Row *)out)->f + zero + 2) = 2.0f;
    *out = out[2];
}

union Tile { float m[2][4]; unsigned i[8]; };
__global__ void pun_through_union_arrays(unsigned *out, int zero) {
    Tile *tile = (Tile *)out;
    *(tile->i + zero + zero) = 1;
    (*tile->m)[zero] = 2.0f;
    *out = *(tile->i + zero + zero) + 1;
}

union Small { char first; unsigned whole; };
__global__ void zero_a_whole_union(unsigned *out, int zero) {
    Small *small = (Small *)out;
    small[zero] = Small();
}

__device__ int leaves_early(int n) {
    (void)({ if (n == 0) return 7; 0; });
    return 1;
}
__global__ void jump_from_discarded_statements(unsigned *out, int zero) { *out = leaves_early(zero); }

__global__ void nan_macro(unsigned *out, int) { *out = __float_as_uint(NAN); }

__global__ void nans_in_a_table(unsigned *out, int zero) {
    static constexpr float table[] = {std::bit_cast<float>(0xffc00123u), -std::numeric_limits<float>::quiet_NaN()};
    *out = __float_as_uint(table[zero]) + (__float_as_uint(table[zero + 1]) >> 31);
}

__device__ int set_and_read(const int &value, int *same) {
    *same = 5;
    return value;
}
struct Knot { int a; int *p = &a; int b = set_and_read(a, p); };
__global__ void alias_within_a_temporary(unsigned *out, int zero) { *out = Knot{zero}.b; }

struct Quad { unsigned v[4]; };
__global__ void bit_cast_to_more_alignment(unsigned *out, int zero) {
    *(uint4 *)(out + 8) = std::bit_cast<uint4>(*(Quad *)(out + 1 + zero));
    __threadfence();
    *out = out[11] + 1;
}

struct Base { unsigned *p; char tag = 0; };
struct Derived : Base { char in_padding; Base other; };
__global__ void pointer_in_a_padded_base(unsigned *out, int zero) {
    __shared__ unsigned shared;
    unsigned own = 5;
    shared = 4;
    Derived derived{{zero ? &own : &shared, 1}, 2, {out, 1}};
    *out = *derived.p;
}

__global__ void offset_between_memories(unsigned *out, int) {
    __shared__ unsigned shared;
    shared = 6;
    uintptr_t offset = (uintptr_t)&shared - (uintptr_t)out;
    *out = *(unsigned *)((uintptr_t)out + offset);
}

struct Node { unsigned child : 24; unsigned char depth; };
__device__ unsigned next(int *calls) { return 0x123450 + ++*calls; }
__global__ void call_for_a_bit_field(unsigned *out, int calls) {
    Node node = {next(&calls), 1};
    *out = node.child + (calls << 24) + (node.depth << 28);
}

int main() {
    unsigned *out, word;
    cudaMalloc(&out, 64);
#define RUN(kernel)                                                                                \
    cudaMemset(out, 0x55, 64);                                                                     \
    kernel<<<1, 1>>>(out, 0);                                                                      \
    cudaMemcpy(&word, out, sizeof word, cudaMemcpyDeviceToHost);                                   \
    printf(#kernel " %x\n", word)
    RUN(pun_through_member_array);
    RUN(pun_through_union_arrays);
    RUN(zero_a_whole_union);
    RUN(jump_from_discarded_statements);
    RUN(nan_macro);
    RUN(nans_in_a_table);
    RUN(alias_within_a_temporary);
    RUN(bit_cast_to_more_alignment);
    RUN(pointer_in_a_padded_base);
    RUN(offset_between_memories);
    RUN(call_for_a_bit_field);
}
