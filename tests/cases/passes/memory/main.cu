// Each kernel aims at one thing that the passes take for granted about memory, or about PTX.
#include "../expect.cuh"
#include <cstdint>
#include <cstring>

#define KERNEL(name, ...) __global__ void name(int *out, int *other, int one) { const int t = threadIdx.x; (void)t; __VA_ARGS__ }

// What `restrict` must not be put on
struct Cursor { int *at; };
KERNEL(own_address_stored, ((int **)other)[t] = out + t; out[t] = 1; *((int **)other)[t * one] = t; out[t] += 1;)
KERNEL(address_as_number, uintptr_t a = (uintptr_t)(out + t); out[t] = 0; *(int *)(a * one) = t; out[t] += 1;)
KERNEL(address_in_shared, __shared__ Cursor c[64]; c[t].at = out + t; out[t] = 0; *c[t * one].at = t; out[t] += 1;)
KERNEL(address_through_ptx, int *p; asm("mov.u64 %0, %1;" : "=l"(p) : "l"(out + t)); out[t] = 0; *p = t; out[t] += 1;)
KERNEL(talks_through_buffer, int before = other[t ^ 1]; __syncthreads(); other[t] = t ^ 1; __syncthreads(); out[t] = other[t ^ 1] + 1 + before * (one - 1);)
__device__ void publish(int *__restrict__ from, int t, int *__restrict__ to) { int *__restrict__ mine = from; mine[t] = t ^ 1; mine[t ^ 64] = 0; __syncthreads(); to[t] = mine[t ^ 1] + 1; __syncthreads(); mine[t] = -1; }
KERNEL(restrict_in_source, publish(other, t, out);)

// Views of other types
KERNEL(two_dynamic_views, extern __shared__ int as_int[]; extern __shared__ float as_real[]; as_int[t] = 0; as_real[t * one] = __int_as_float(t + 1); out[t] = as_int[t];)
struct Halves { short low, high; };
__device__ void set_low(Halves *h, int v) { h->low = v; }
KERNEL(record_over_number, out[t] = 0; set_low((Halves *)out + t * one, t); out[t] += 1;)
union Either { int words[64]; short shorts[128]; struct { float reals[64]; } inner; };
__device__ void overwrite(int *word, float *real, int v) { *word = 0; *real = __int_as_float(v); *word += 1; }
KERNEL(union_members_handed_on, __shared__ Either e; overwrite(e.words + t, e.inner.reals + t * one, t); out[t] = e.words[t];)
KERNEL(union_arrays, __shared__ Either e; e.words[t] = 0; *(e.shorts + 2 * t * one) = t; out[t] = *(e.words + t) + 1;)
KERNEL(rows_of_another_type, short (*rows)[2] = (short (*)[2])out; out[t] = 0; rows[t * one][0] = t; out[t] += 1;)
KERNEL(chosen_view, out[t] = 0; (one ? (short *)out : (short *)other)[2 * t * one] = t; out[t] += 1;)
KERNEL(long_over_pointer, __shared__ int *slots[64]; slots[t] = other; ((long *)slots)[t * one] = (long)(out + t); *slots[t] = t + 1;)
__device__ short &low_half(int &word) { return *(short *)&word; }
KERNEL(returned_view, out[t] = 0; low_half(out[t * one]) = t; out[t] += 1;)
struct Views { short *half[2]; };
KERNEL(view_in_list, Views v{{(short *)out, nullptr}}; Views w = v; out[t] = 0; w.half[one - 1][2 * t * one] = t; out[t] += 1;)
struct Cells { short cell[2]; };
KERNEL(array_in_viewed_record, out[t] = 0; short *p = ((Cells *)out)[t * one].cell; *p = t; out[t] += 1;)
KERNEL(through_void, void *v = out; short *p = static_cast<short *>(v); out[t] = 0; (p += 2 * t * one)[0] = t; out[t] += 1;)
KERNEL(bool_over_short, __shared__ short s[64]; s[t] = 0; ((bool *)s)[2 * t * one] = true; out[t] = t + s[t];)
KERNEL(vector_parts_as_other_type, __shared__ float2 v[64]; v[t].y = 0; float *y = &v[t].y; *y = 0; ((int *)v)[2 * t * one + 1] = t; out[t] = __float_as_int(*y) + 1;)

// Variables
__constant__ int weights[2][3] = {{0, 0, 0}, {0, 1, 0}};
__device__ int cells[64], *cursor = cells + 1;
__device__ const int (&row())[3] { return weights[1]; }
template <int N> __device__ int &slot(int t) { __shared__ int s[64]; return s[t]; }
KERNEL(variables, cells[t] = t; slot<0>(t) = 1; slot<1>(t) = 2; __syncthreads(); out[t] = cursor[t - 1] + row()[one] * slot<0>(t) + sizeof weights[0] - 12;)

// PTX
KERNEL(shared_offset, __shared__ int s[65]; size_t at = __cvta_generic_to_shared(s + t); asm volatile("st.shared.u32 [%0+4], %1;" ::"l"(at), "r"(t + 1) : "memory"); out[t] = s[t + 1];)
KERNEL(output_is_input, int a = t, b = 1; asm("{ add.s32 %0, %2, %3; sub.s32 %1, %2, %2; }" : "=&r"(a), "=&r"(b) : "r"(a), "r"(b)); out[t] = a + b;)
KERNEL(narrow_load, other[t] = 0xff; int v; asm volatile("ld.global.s8 %0, [%1];" : "=r"(v) : "l"(other + t) : "memory"); out[t] = t - v;)
KERNEL(operand_with_effect, int i = t; asm("add.s32 %0, %1, %1;" : "=r"(out[i++]) : "r"(one++)); out[t] += i - one;)
KERNEL(guarded, int v = t; asm("{ .reg .pred p; setp.lt.s32 p, %1, 0; @!p add.s32 %0, %0, 1; @p mov.s32 %0, -7; }" : "+r"(v) : "r"(one)); out[t] = v;)

// NaN converts to 0 only from a float to 32 bits.
KERNEL(not_a_number, float f = __int_as_float(0x7fffffff * one); double d = f; out[t] = t + (int)f + ((long long)f == INT64_MIN && (unsigned)d == 0x80000000u);)

#define RUN(name)                                                                                  \
  cudaMemset(out, 0x55, 256);                                                                      \
  name<<<1, 64, 256>>>(out, other, 1);                                                             \
  expect(#name, out, 64, [](int t) { return t + 1; })

int main() {
  int *out = zeros(), *other = zeros();
  RUN(own_address_stored);
  RUN(address_as_number);
  RUN(address_in_shared);
  RUN(address_through_ptx);
  RUN(talks_through_buffer);
  RUN(restrict_in_source);
  RUN(two_dynamic_views);
  RUN(record_over_number);
  RUN(union_members_handed_on);
  RUN(union_arrays);
  RUN(rows_of_another_type);
  RUN(chosen_view);
  RUN(long_over_pointer);
  RUN(returned_view);
  RUN(view_in_list);
  RUN(array_in_viewed_record);
  RUN(through_void);
  RUN(bool_over_short);
  RUN(vector_parts_as_other_type);
  RUN(variables);
  RUN(shared_offset);
  RUN(output_is_input);
  RUN(narrow_load);
  RUN(operand_with_effect);
  RUN(guarded);
  RUN(not_a_number);
}
