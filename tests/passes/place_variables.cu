// What does not fit constant memory goes to global memory.
__constant__ char first[40000], second[40000];
__global__ void k(int *v) { *v = first[*v] + second[*v]; }
