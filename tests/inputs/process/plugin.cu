// A library that is built several times, with the same names and another VALUE.
#include <atomic>
#include <unistd.h>

__device__ int calls;
__constant__ int offset;
__managed__ int last;
#ifdef ALL_PARTS
texture<int> table;
__global__ void fetch(int *out) { out[0] = tex1Dfetch(table, 0); }
#endif

__global__ void plain(int *out) { out[0] = last = VALUE; }
template <class T> __global__ void generic(T *out) { out[1] = VALUE + offset; }
__global__ void count(int *out) { out[2] = ++calls; }
__global__ void add(int *sum) { *sum += VALUE; }

static void note(void *flag) { *(std::atomic<int> *)flag = VALUE; }
static void linger(void *flag) {
    usleep(100000);
    note(flag);
}

extern "C" {
// The number of calls since this library was loaded, or a negative number for what went wrong.
int RUN(int per_thread) {
    cudaStream_t stream = per_thread ? cudaStreamPerThread : 0;
    int *device, got[3] = {}, wanted_offset = 100 * VALUE;
    std::atomic<int> noted(0);
    cudaMalloc(&device, sizeof got);
    cudaMemcpyToSymbol(offset, &wanted_offset, sizeof(int));
    void *arguments[] = {&device};
    plain<<<1, 1, 0, stream>>>(device);
    cudaLaunchKernel((const void *)generic<int>, 1, 1, arguments, 0, stream);
#ifdef ALL_PARTS
    cudaBindTexture(nullptr, table, device, sizeof got); // and it stays bound
    fetch<<<1, 1, 0, stream>>>(device);
#endif
    count<<<1, 1, 0, stream>>>(device);
    cudaLaunchHostFunc(stream, note, &noted);
    cudaMemcpyAsync(got, device, sizeof got, cudaMemcpyDeviceToHost, stream);
    cudaFree(device);
    if (cudaError_t error = cudaGetLastError())
        return -1000 - error;
    return got[0] != VALUE ? -1 : got[1] != 101 * VALUE ? -2 : noted != VALUE ? -3 : last != VALUE ? -4 : got[2];
}

int *make_sum() {
    int *sum;
    cudaMalloc(&sum, sizeof *sum);
    cudaMemset(sum, 0, sizeof *sum);
    return sum;
}
void *make_stream() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    return stream;
}
void add_to(int *sum, void *stream) { add<<<1, 1, 0, (cudaStream_t)stream>>>(sum); }
void note_later(void *flag, void *stream) { cudaLaunchHostFunc((cudaStream_t)stream, linger, flag); }
int read_sum(int *sum) {
    int value;
    cudaError_t error = cudaMemcpy(&value, sum, sizeof value, cudaMemcpyDeviceToHost);
    return error ? -error : value;
}

#ifdef ALL_PARTS
void begin_capture(void *stream) { cudaStreamBeginCapture((cudaStream_t)stream, cudaStreamCaptureModeGlobal); }
void run_capture_twice(void *stream) {
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    cudaStreamEndCapture((cudaStream_t)stream, &graph);
    cudaGraphInstantiate(&instance, graph, 0);
    cudaGraphLaunch(instance, (cudaStream_t)stream);
    cudaGraphLaunch(instance, (cudaStream_t)stream);
    cudaGraphExecDestroy(instance);
    cudaGraphDestroy(graph);
}
#endif
}
