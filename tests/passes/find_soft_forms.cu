// Only the first has all its functions in software.
__global__ void root(double *x) { *x = sqrt(*x) + 1; }
__global__ void factorial(double *x) { *x = tgamma(*x); }
