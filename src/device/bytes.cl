// memcpy and memset. Compilers turn the loops into plain moves where the size is a constant.

//@ C2CL_COPY_BYTES
#ifdef C2CL_NVIDIA // it would take the loop's words apart, and put them together again
#define C2CL_COPY_BYTES(to_space, from_space) __builtin_memcpy(to, from, size)
#else
#define C2CL_COPY_BYTES(to_space, from_space)                                                      \
    for (size_t i = 0; i < size; i++) ((to_space uchar *)to)[i] = ((const from_space uchar *)from)[i]
#endif

//@ c2cl_memcpy_global_SPACE
static inline global void *c2cl_memcpy_global_SPACE(global void *to, const SPACE void *from, size_t size) {
    C2CL_COPY_BYTES(global, SPACE);
    return to;
}

//@ c2cl_memcpy_local_SPACE
static inline local void *c2cl_memcpy_local_SPACE(local void *to, const SPACE void *from, size_t size) {
    C2CL_COPY_BYTES(local, SPACE);
    return to;
}

//@ c2cl_memcpy_private_SPACE
static inline private void *c2cl_memcpy_private_SPACE(private void *to, const SPACE void *from, size_t size) {
    C2CL_COPY_BYTES(private, SPACE);
    return to;
}

//@ c2cl_memset_SPACE
static inline SPACE void *c2cl_memset_SPACE(SPACE void *to, int value, size_t size) {
    for (size_t i = 0; i < size; i++) ((SPACE uchar *)to)[i] = (uchar)value;
    return to;
}
