// A 3 x 3 blur that reads its image through a texture, which clamps at the edges.
// Usage: blur [WIDTH]
#include <cstdio>
#include <cstdlib>
#include <vector>

// A linear fetch at a pixel's corner averages the four pixels around it, so the four corners
// together give the weights 1 2 1, 2 4 2, 1 2 1.
__global__ void blur(cudaTextureObject_t image, float *blurred, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        float sum = tex2D<float>(image, x, y) + tex2D<float>(image, x + 1, y) +
                    tex2D<float>(image, x, y + 1) + tex2D<float>(image, x + 1, y + 1);
        blurred[y * width + x] = 0.25f * sum;
    }
}

int main(int argc, char **argv) {
    const int width = argc > 1 ? atoi(argv[1]) : 48;
    if (width < 4 || width > 8192) {
        fprintf(stderr, "blur: the width must be from 4 to 8192\n");
        return 2;
    }
    const int height = width * 3 / 4;
    const size_t row_size = width * sizeof(float);
    std::vector<float> pixels(width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pixels[y * width + x] = (x / 4 + y / 4) % 2 ? 200.0f : 8.0f + x % 4; // a chessboard
        }
    }

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, width, height);
    cudaMemcpy2DToArray(array, 0, 0, pixels.data(), row_size, row_size, height,
                        cudaMemcpyHostToDevice);

    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    sampling.filterMode = cudaFilterModeLinear;
    sampling.readMode = cudaReadModeElementType;
    cudaTextureObject_t image = 0;
    cudaCreateTextureObject(&image, &resource, &sampling, nullptr);

    float *blurred;
    cudaMalloc(&blurred, row_size * height);
    blur<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, blurred, width, height);

    cudaMemcpy(pixels.data(), blurred, row_size * height, cudaMemcpyDeviceToHost);
    cudaDestroyTextureObject(image);
    cudaFreeArray(array);
    cudaFree(blurred);
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "blur: %s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("first row: %.2f %.2f %.2f %.2f\n", pixels[0], pixels[1], pixels[2], pixels[3]);
    return 0;
}
