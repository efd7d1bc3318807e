// Vector classes index their members from the first one. No cast of a pointer may be added here,
// since it would make the types alias anyway.
#include <cstdio>

struct Vec3 {
    float x, y, z;
    __device__ float operator[](int i) const { return (&x)[i]; }
    __device__ void set(int i, float value) { (&x)[i] = value; }
};
struct Box { Vec3 low, high; };
__device__ Vec3 stored;

__global__ void step(int last, float one) {
    Vec3 a = {one, 2, 3}, b = {one, 2, 4};
    a.set(last, 9);
    float3 built_in = {one, 2, 3};
    (&built_in.x)[last] = 7;
    Box box = {a, b};
    (&box.low)[last - 1].x = 5;
    stored.z = 6;
    float between = stored[last];
    stored.z = 0;
    printf("%g %g %g %g %g\n", a.z, b[last], built_in.z, box.high.x, between);
}

int main() {
    step<<<1, 1>>>(2, 1);
    return cudaDeviceSynchronize();
}
