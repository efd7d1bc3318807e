// A name changes only where OpenCL C needs that.

#define x 3
__device__ int three() { return x; }
#undef x

struct Grid {
    int global, length;
};

__device__ float dot(float a, float b) { return a * b; }
__device__ int twice(int value) { return 2 * value; }
__device__ float twice(float value) { return value + value; }

__global__ void kernel(Grid grid, float2 *local, float half, int größe) {
    float step = dot(half, twice(half));
    for (int i = 0; i < grid.length; i++) {
        int größe = twice(i);
        local[größe].y = local[i].x * step;
    }
    float fabs = fabsf(step);
    local[größe + grid.global + three()] = make_float2(fabs, 0);
}
