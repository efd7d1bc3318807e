// Kernels that do little but read textures, which shows the whole cost of sampling in software.
// Build it with nvcc and with `cuda2cl nvcc`, and compare.
#include "timing.h"

#include <vector>

enum Kind { Linear, Stencil, Rotation, Rays };

template <Kind kind> __global__ void sample(float *out, cudaTextureObject_t texture, int side) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    if (kind == Linear)
        sum = tex1Dfetch<float>(texture, y * side + x);
    else if (kind == Rotation)
        sum = tex2D<float>(texture, 0.75f * x + 0.25f * y, 0.75f * y - 0.25f * x);
    else if (kind == Stencil)
        for (int i = 0; i < 25; i++)
            sum += tex2D<float>(texture, x + i % 5 - 1.5f, y + i / 5 - 1.5f);
    else
        for (int i = 0; i < 16; i++)
            sum += tex3D<float>(texture, x / 16.0f + i / 4.0f, y / 16.0f, 1.25f * i);
    out[y * side + x] = sum;
}

template <Kind kind> static void run(const char *label, int side, cudaExtent extent) {
    std::vector<float> values((size_t)side * side);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = i % 61;
    const size_t size = values.size() * sizeof(float);
    float *in, *out;
    CHECK(cudaMalloc(&in, size));
    CHECK(cudaMalloc(&out, size));
    CHECK(cudaMemcpy(in, values.data(), size, cudaMemcpyHostToDevice));

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMemcpy3DParms copy = {};
    CHECK(cudaMalloc3DArray(&copy.dstArray, &format, extent));
    copy.srcPtr = make_cudaPitchedPtr(in, extent.width * sizeof(float), extent.width, extent.height);
    copy.extent = make_cudaExtent(extent.width, extent.height, std::max<size_t>(extent.depth, 1));
    copy.kind = cudaMemcpyDeviceToDevice;
    CHECK(cudaMemcpy3D(&copy));
    cudaResourceDesc resource = {kind == Linear ? cudaResourceTypeLinear : cudaResourceTypeArray};
    if (kind == Linear)
        resource.res.linear = {in, format, size};
    else
        resource.res.array.array = copy.dstArray;
    cudaTextureDesc sampling = {};
    sampling.filterMode = kind >= Rotation ? cudaFilterModeLinear : cudaFilterModePoint;
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

    dim3 block(32, 8), grid(side / block.x, side / block.y);
    double time = best_time(20, [&] { sample<kind><<<grid, block>>>(out, texture, side); });
    CHECK(cudaMemcpy(values.data(), out, size, cudaMemcpyDeviceToHost));
    double sum = 0;
    for (float value : values)
        sum += value;
    printf("%-24s %8.1f us  sum %.9g\n", label, time * 1e6, sum);
    CHECK(cudaDestroyTextureObject(texture));
    CHECK(cudaFreeArray(copy.dstArray));
    CHECK(cudaFree(out));
    CHECK(cudaFree(in));
}

int main(int argc, char **argv) {
    const int side = argc > 1 ? atoi(argv[1]) : 4096;
    if (side < 256 || side % 32 || side > 32768) {
        fprintf(stderr, "usage: %s [SIDE], a multiple of 32 from 256 to 32768\n", argv[0]);
        return 2;
    }
    print_device();
    const cudaExtent plane = make_cudaExtent(side, side, 0);
    run<Linear>("tex1Dfetch, 1 read", side, plane);
    run<Stencil>("2D nearest, 25 reads", side, plane);
    run<Rotation>("2D filtered, 1 read", side, plane);
    run<Rays>("3D filtered, 16 reads", side, make_cudaExtent(side / 16, side / 16, 32));
}
