// Which calls a capture forbids. Each line is a call; each column gives its error and the state
// that it leaves the capture in (1 active, 2 spoilt), for one mode and one calling thread.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <thread>

__global__ void bump(int *p) { ++*p; }
__device__ int variable;

static cudaStream_t captured, other;
static cudaEvent_t event, unrecorded;
static int *device, *spare, *pinned, *spare_pinned, host;
static char *pageable;
static cudaArray_t array;
static cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();

static void prepare() {
    cudaMalloc(&spare, 64);
    cudaMallocHost(&spare_pinned, 64);
    cudaMallocArray(&array, &format, 8, 8);
    cudaHostUnregister(pageable);
    cudaHostRegister(pageable + 8192, 4096, 0);
    cudaEventRecord(event, other);
    cudaDeviceSynchronize();
    cudaGetLastError();
}

static int end_capture() {
    cudaGraph_t graph;
    cudaError_t error = cudaStreamEndCapture(captured, &graph);
    return error ? error : cudaGraphDestroy(graph);
}

enum Caller { SAME, OTHER, SAME_RELAXED, OTHER_LOCAL };

static void attempt(cudaStreamCaptureMode mode, Caller caller, std::function<int()> call) {
    prepare();
    cudaStreamBeginCapture(captured, mode);
    bump<<<1, 1, 0, captured>>>(device);
    int error = 0;
    auto run = [&] {
        cudaStreamCaptureMode own = caller == SAME_RELAXED  ? cudaStreamCaptureModeRelaxed
                                    : caller == OTHER_LOCAL ? cudaStreamCaptureModeThreadLocal
                                                            : cudaStreamCaptureModeGlobal;
        cudaThreadExchangeStreamCaptureMode(&own);
        error = call();
        cudaThreadExchangeStreamCaptureMode(&own);
    };
    if (caller == OTHER || caller == OTHER_LOCAL)
        std::thread(run).join();
    else
        run();
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(captured, &status);
    if (status != cudaStreamCaptureStatusNone)
        end_capture();
    printf(" %3d/%d", error, status);
}

static void row(const char *name, std::function<int()> call) {
    printf("%-18s", name);
    attempt(cudaStreamCaptureModeGlobal, SAME, call);
    attempt(cudaStreamCaptureModeGlobal, OTHER, call);
    attempt(cudaStreamCaptureModeGlobal, SAME_RELAXED, call);
    attempt(cudaStreamCaptureModeGlobal, OTHER_LOCAL, call);
    attempt(cudaStreamCaptureModeThreadLocal, SAME, call);
    attempt(cudaStreamCaptureModeThreadLocal, OTHER, call);
    attempt(cudaStreamCaptureModeRelaxed, SAME, call);
    attempt(cudaStreamCaptureModeRelaxed, OTHER, call);
    puts("");
}
#define ROW(name, ...) row(name, [&]() -> int { return __VA_ARGS__; })

static void CUDART_CB ignore(cudaStream_t, cudaError_t, void *) {}

int main() {
    cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    cudaEventCreate(&unrecorded);
    cudaMalloc(&device, 64);
    cudaMallocHost(&pinned, 64);
    pageable = (char *)aligned_alloc(4096, 4 * 4096);
    bump<<<1, 1>>>(device);
    cudaMemcpyToSymbol(variable, &host, 4);
    void *made;
    size_t size, total;
    float time;
    cudaArray_t made_array;
    cudaStream_t made_stream;
    const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

    ROW("malloc", cudaMalloc(&made, 64));
    ROW("malloc nothing", cudaMalloc(&made, 0));
    ROW("malloc pitch", cudaMallocPitch(&made, &size, 64, 2));
    ROW("free", cudaFree(spare));
    ROW("free null", cudaFree(nullptr));
    ROW("malloc host", cudaMallocHost(&made, 64));
    ROW("free host", cudaFreeHost(spare_pinned));
    ROW("register", cudaHostRegister(pageable, 4096, 0));
    ROW("unregister", cudaHostUnregister(pageable + 8192));
    ROW("malloc array", cudaMallocArray(&made_array, &format, 8, 8));
    ROW("free array", cudaFreeArray(array));
    ROW("malloc async", cudaMallocAsync(&made, 64, other));
    ROW("free async", cudaFreeAsync(spare, other));
    ROW("memory info", cudaMemGetInfo(&size, &total));
    ROW("device sync", cudaDeviceSynchronize());
    ROW("sync other", cudaStreamSynchronize(other));
    ROW("query other", cudaStreamQuery(other));
    ROW("sync legacy", cudaStreamSynchronize(0));
    ROW("sync captured", cudaStreamSynchronize(captured));
    ROW("query captured", cudaStreamQuery(captured));
    ROW("event sync", cudaEventSynchronize(event));
    ROW("event query", cudaEventQuery(event));
    ROW("query unrecorded", cudaEventQuery(unrecorded));
    ROW("elapsed", cudaEventElapsedTime(&time, event, event));
    ROW("query in capture", (cudaEventRecord(event, captured), cudaEventQuery(event)));
    ROW("sync in capture", (cudaEventRecord(event, captured), cudaEventSynchronize(event)));
    ROW("wait for outside", cudaStreamWaitEvent(captured, event));
    ROW("upload", cudaMemcpy(device, &host, 4, up));
    ROW("download", cudaMemcpy(&host, device, 4, down));
    ROW("download other", cudaMemcpyAsync(&host, device, 4, down, other));
    ROW("to symbol", cudaMemcpyToSymbol(variable, &host, 4));
    ROW("memset", cudaMemset(device, 0, 4));
    ROW("launch other", (bump<<<1, 1, 0, other>>>(device), cudaGetLastError()));
    ROW("bad launch", (bump<<<1, 4096, 0, captured>>>(device), cudaGetLastError() != 0));
    ROW("create stream", cudaStreamCreate(&made_stream));
    ROW("callback", cudaStreamAddCallback(captured, ignore, nullptr, 0));
    ROW("set limit", cudaDeviceSetLimit(cudaLimitStackSize, 1024));
    ROW("begin again", cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal));
    ROW("end", end_capture());

    // The legacy stream waits for blocking streams, so it cannot be used while one captures.
    cudaStreamCreate(&captured);
    cudaStreamCaptureStatus status;
    ROW("blocking: upload", cudaMemcpy(device, &host, 4, up));
    ROW("blocking: memset", cudaMemset(device, 0, 4));
    ROW("blocking: launch", (bump<<<1, 1>>>(device), cudaGetLastError()));
    ROW("blocking: sync", cudaStreamSynchronize(0));
    ROW("blocking: query", cudaStreamQuery(0));
    ROW("blocking: status", cudaStreamIsCapturing(0, &status));
}
