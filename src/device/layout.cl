//@ C2CL_ASSERT_LAYOUT
// The host shares these types, so the build stops if their layout is not CUDA's.
#define C2CL_ASSERT_LAYOUT(type, size, alignment) \
    typedef char c2cl_layout_of_##type[sizeof(type) == size && __alignof(type) == alignment ? 1 : -1]

//@ C2CL_ASSERT_OFFSET
#define C2CL_ASSERT_OFFSET(type, field, offset) \
    typedef char c2cl_offset_in_##type##_of_##field[__builtin_offsetof(type, field) == offset ? 1 : -1]
