// Mipmaps: the levels' sizes, and how a level is chosen and blended with the next.
#include <cstdio>
#include <vector>

__global__ void read(cudaTextureObject_t texture) {
    for (float level : {-1.0f, 0.0f, 0.25f, 0.75f, 1.0f, 1.5f, 2.0f, 9.0f})
        printf("%g ", tex2DLod<float>(texture, 0.6f, 0.3f, level));
    printf("| %g %g\n", tex2DGrad<float>(texture, 0.6f, 0.3f, {0.125f, 0}, {0, 0.125f}),
           tex2DGrad<float>(texture, 0.6f, 0.3f, {0.0625f, 0}, {0, 0.5f}));
}

int main() {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaMipmappedArray_t &mipmap = resource.res.mipmap.mipmap;
    cudaMallocMipmappedArray(&mipmap, &format, make_cudaExtent(16, 8, 0), 5);
    for (int level = 0; level < 5; level++) {
        cudaArray_t array;
        cudaExtent size;
        cudaGetMipmappedArrayLevel(&array, mipmap, level);
        cudaArrayGetInfo(nullptr, &size, nullptr, array);
        printf("%zux%zu ", size.width, size.height);
        std::vector<float> texels(size.width * size.height);
        for (size_t i = 0; i < texels.size(); i++)
            texels[i] = level * 256 + i;
        size_t row = size.width * sizeof(float);
        cudaMemcpy2DToArray(array, 0, 0, texels.data(), row, row, size.height, cudaMemcpyHostToDevice);
    }
    puts("");
    for (int kind = 0; kind < 3; kind++) {
        cudaTextureDesc sampling = {};
        sampling.normalizedCoords = sampling.disableTrilinearOptimization = 1;
        sampling.mipmapFilterMode = kind ? cudaFilterModeLinear : cudaFilterModePoint;
        sampling.minMipmapLevelClamp = kind == 2 ? 1 : 0;
        sampling.maxMipmapLevelClamp = kind == 2 ? 2 : 10;
        sampling.mipmapLevelBias = kind == 2 ? 0.5f : 0;
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
        read<<<1, 1>>>(texture);
        cudaDeviceSynchronize();
        cudaDestroyTextureObject(texture);
    }
    cudaFreeMipmappedArray(mipmap);

    // The size of linear memory may go past its allocation.
    resource = {cudaResourceTypeLinear};
    resource.res.linear = {nullptr, format, 4096};
    cudaMalloc(&resource.res.linear.devPtr, 1024);
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    puts(cudaGetErrorName(cudaGetLastError()));
}
