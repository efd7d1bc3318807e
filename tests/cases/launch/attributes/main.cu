// Attributes that only permit a launch to be faster, and a block with much private memory.
#include <cstdio>

__global__ void produce(int *x) {
    cudaTriggerProgrammaticLaunchCompletion();
    *x = 20;
}

__global__ void consume(int *x, int more) {
    cudaGridDependencySynchronize();
    *x += more;
}

__global__ void hoard(int *x, int count) {
    int own[4096];
    for (int i = 0; i < count; i++)
        own[i] = i + threadIdx.x;
    __syncthreads();
    atomicAdd(x + 1, own[*x]);
}

int main() {
    int *x, got[2];
    cudaMalloc(&x, sizeof got);
    cudaMemset(x, 0, sizeof got);
    cudaLaunchAttribute attributes[2];
    attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[0].val.programmaticStreamSerializationAllowed = 1;
    attributes[1].id = cudaLaunchAttributePriority;
    attributes[1].val.priority = 0;
    cudaLaunchConfig_t configuration = {1, 1, 0, 0, attributes, 2};
    produce<<<1, 1>>>(x);
    printf("%s\n", cudaGetErrorName(cudaLaunchKernelEx(&configuration, consume, x, 3)));
    attributes[1].id = cudaLaunchAttributeID(4); // clusters
    printf("%s\n", cudaGetErrorName(cudaLaunchKernelEx(&configuration, consume, x, 3)));
    hoard<<<1, 1024>>>(x, 4096);
    cudaMemcpy(got, x, sizeof got, cudaMemcpyDeviceToHost);
    printf("%d %d\n", got[0], got[1]);
    cudaFree(x);
}
