// Doubles and quotients get software forms, but for a halving and in a kernel that only NVIDIA runs.
__global__ void root(double *x) { *x = sqrt(*x) + 1; }
__global__ void factorial(double *x) { *x = tgamma(*x); }
__global__ void third(float *x) { *x /= 3; }
__global__ void half(float *x) { *x /= 2; }
__global__ void signalled(double *x) {
    asm volatile("pmevent 1;");
    *x += 1;
}
