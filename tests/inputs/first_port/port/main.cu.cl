kernel void scale(global int *value) {
    *value *= 2;
}
