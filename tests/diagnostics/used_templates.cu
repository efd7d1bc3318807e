// An error that is excused in an unused template comes back when the template is used.
template <class T> struct Holder {
    __device__ int unused() { return this->missing; }
    __device__ int used() { return this->absent; } // expect: C2CL0200
};
__global__ void kernel(int *out) { *out = Holder<int>().used(); }
