//@ c2cl_shift_left_TYPE
// As on NVIDIA's hardware, a count of the whole width or more shifts every bit out.
static inline TYPE c2cl_shift_left_TYPE(TYPE value, uint count) {
    return count < 8 * sizeof(TYPE) ? value << count : 0;
}

//@ c2cl_shift_right_TYPE
// As on NVIDIA's hardware, a count of the whole width or more shifts every bit out.
static inline TYPE c2cl_shift_right_TYPE(TYPE value, uint count) {
    return count < 8 * sizeof(TYPE) ? value >> count : value >> (8 * sizeof(TYPE) - 1) >> 1;
}
