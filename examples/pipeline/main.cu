// Four streams overlap copies from pinned memory with a kernel. Usage: pipeline [CHUNK_LENGTH]
#include <cstdio>
#include <cstdlib>

#define STREAMS 4
#define CHUNKS 8

// Scrambles each key with rounds of xorshift.
__global__ void scramble(unsigned *keys, int n, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    unsigned key = keys[i];
    for (int round = 0; round < rounds; round++) {
        key ^= key << 13;
        key ^= key >> 17;
        key ^= key << 5;
    }
    keys[i] = key;
}

int main(int argc, char **argv) {
    const int length = argc > 1 ? atoi(argv[1]) : 250;
    if (length < 1 || length > 1 << 26) {
        fprintf(stderr, "pipeline: the length must be from 1 to 2^26\n");
        return 2;
    }
    const size_t chunk_size = length * sizeof(unsigned);
    unsigned *keys, *device_keys[STREAMS];
    if (cudaMallocHost(&keys, CHUNKS * chunk_size) != cudaSuccess) {
        fprintf(stderr, "pipeline: %s\n", cudaGetErrorString(cudaGetLastError()));
        return 1;
    }
    for (int i = 0; i < CHUNKS * length; i++) {
        keys[i] = i + 1;
    }

    cudaStream_t streams[STREAMS];
    for (int s = 0; s < STREAMS; s++) {
        cudaStreamCreate(&streams[s]);
        cudaMalloc(&device_keys[s], chunk_size);
    }
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);

    cudaEventRecord(start);
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        int s = chunk % STREAMS;
        unsigned *part = keys + chunk * length;
        cudaMemcpyAsync(device_keys[s], part, chunk_size, cudaMemcpyHostToDevice, streams[s]);
        scramble<<<(length + 127) / 128, 128, 0, streams[s]>>>(device_keys[s], length, 100);
        cudaMemcpyAsync(part, device_keys[s], chunk_size, cudaMemcpyDeviceToHost, streams[s]);
    }
    cudaEventRecord(stop); // the default stream waits for the others
    cudaEventSynchronize(stop);

    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    unsigned checksum = 0;
    for (int i = 0; i < CHUNKS * length; i++) {
        checksum = checksum * 31 + keys[i];
    }

    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    for (int s = 0; s < STREAMS; s++) {
        cudaStreamDestroy(streams[s]);
        cudaFree(device_keys[s]);
    }
    cudaFreeHost(keys);
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "pipeline: %s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("checksum of %d keys: %u\n", CHUNKS * length, checksum);
    printf("took %.3f ms\n", milliseconds);
    return 0;
}
