//@ C2CL_ASSERT_LAYOUT
// The host shares these types, so the build stops if their layout is not CUDA's.
#define C2CL_ASSERT_LAYOUT(T, size, alignment) \
    typedef char c2cl_layout_of_##T[sizeof(T) == size && __alignof(T) == alignment ? 1 : -1]

//@ C2CL_ASSERT_OFFSET
#define C2CL_ASSERT_OFFSET(T, field, offset) \
    typedef char c2cl_offset_in_##T##_of_##field[__builtin_offsetof(T, field) == offset ? 1 : -1]

//@ c2cl_copy
// NVIDIA's compiler can hang on a struct argument that comes straight from another address space.
#define c2cl_copy(place) ((void)0, place)

//@ c2cl_address
// Mesa's compiler fails on an initialiser that it can see to hold a constant address.
static inline constant void *c2cl_same_address(constant const void *p) { return (constant void *)p; }
#define c2cl_address(pointer) ((__typeof__(&*(pointer)))c2cl_same_address(pointer))

//@ c2cl_veiled
#ifndef c2cl_veiled // the runtime sets it where the compiler must not see how the value was made
#define c2cl_veiled(x) (x)
#endif

//@ c2cl_equal
// NVIDIA's compiler would use either value in the place of the other, and lose a constant index.
static inline bool c2cl_equal(uint a, uint b) {
#ifdef C2CL_NVIDIA
    uint difference;
    __asm__("xor.b32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
    return !difference;
#else
    return a == b;
#endif
}
