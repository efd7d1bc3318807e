// Included once for each type.
__global__ void NAME(long long *number, TYPE digit) { put(number, digit); }
