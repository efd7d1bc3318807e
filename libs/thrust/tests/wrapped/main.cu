// A library gives Thrust and CUB namespaces of its own, and includes them within a linkage block.
#define THRUST_WRAPPED_NAMESPACE solver
#define CUB_WRAPPED_NAMESPACE hidden

#include <cstdio>

extern "C++" {
#include <cub/cub.cuh>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/detail/execution_policy.h>
#include <thrust/type_traits/is_contiguous_iterator.h>
}

int thrust, cub; // the plain names are free

namespace solver {
namespace thrust {
template <> __host__ __device__ inline short abs<short>(const complex<short> &z) {
    return 100 * z.real() + z.imag();
}
} // namespace thrust

__global__ void sum(int *values) {
    using Reduce = hidden::cub::BlockReduce<int, 64>;
    __shared__ Reduce::TempStorage storage;
    int total = Reduce(storage).Sum(values[threadIdx.x]);
    if (threadIdx.x == 0)
        values[0] = total;
}

static_assert(thrust::is_contiguous_iterator_v<thrust::device_vector<int>::iterator>, "");
static_assert(!thrust::is_contiguous_iterator_v<thrust::reverse_iterator<int *>>, "");

void run() {
    thrust::device_vector<int> values(64);
    thrust::sequence(values.begin(), values.end());
    thrust::sort(thrust::cuda::par, values.begin(), values.end(), thrust::greater<int>());
    printf("first %d, sum %d\n", int(values[0]), thrust::reduce(values.begin(), values.end()));
    sum<<<1, 64>>>(thrust::raw_pointer_cast(values.data()));
    printf("block's sum %d, own abs %d\n", int(values[0]), thrust::abs(thrust::complex<short>(1, 2)));
}
} // namespace solver

int main() { solver::run(); }
