// What the host edits warn of or refuse.
template <class T> __global__ void kernel(T) {} // expect: C2CL0206

#ifdef NEVER_DEFINED
__global__ void hidden() {} // expect: C2CL0204
#endif

class Secretive {
    struct Secret {};

  public:
    void run() { kernel<<<1, 1>>>(Secret()); }
};

__global__ void twin() {}
namespace {
__global__ void twin() {} // expect: C2CL0206
} // namespace
