// One macro begins a lambda and another ends it, with the program's own code between them.
#include <cstdio>

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void for_all(int count, Body body) { each<<<1, count>>>(body); }

#define BEGIN_ON(sides, count, index)                                                              \
    {                                                                                              \
        const int stride = count / 4;                                                              \
        for_all(count, [=] sides(int thread) {                                                     \
            int index = thread * stride;
#define BEGIN(count, index) BEGIN_ON(__host__ __device__, count, index)
#define END                                                                                        \
    });                                                                                            \
    }

template <class T> void scale(int *values, int count, T factor) {
    BEGIN_ON(__device__, count, at)
    values[at] = values[at] * factor + threadIdx.x;
    atomicAdd(&values[at], __popc(7));
    END
}

int main() {
    int *values, host[4], count = 4;
    char small = 2;
    double large = 10;
    cudaMalloc(&values, sizeof host);
    BEGIN(count, i) { values[i] = small + large * i; }
    END
    BEGIN(count, j) values[j] += small;
    END
    scale(values, count, 2);
    scale(values, count, 0.5);
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
}
