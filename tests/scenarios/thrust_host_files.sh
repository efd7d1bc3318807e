#!/bin/bash
# A .cpp file can use Thrust's host parts and copy to the device, but cannot run an algorithm there.

cat >main.cpp <<'END'
#include <thrust/device_vector.h>
#include <thrust/random.h>
#include <thrust/sort.h>

#include <cstdio>

int main() {
    thrust::default_random_engine engine;
    thrust::normal_distribution<float> normal(1, 2);
    thrust::host_vector<float> values(3);
    thrust::generate(values.begin(), values.end(), [&] { return normal(engine); });
    thrust::device_vector<double> copy = values;
    copy.resize(4);
#ifdef ON_DEVICE
    thrust::sort(copy.begin(), copy.end());
#endif
#ifdef MIXED
    thrust::transform(copy.begin(), copy.end(), values.begin(), thrust::negate<float>());
#endif
    values = copy;
    thrust::sort(thrust::host, values.begin(), values.end());
    printf("%.4f %.4f %.4f %.4f\n", values[0], values[1], values[2], values[3]);
}
END
"$CUDA2CL" nvcc -std=c++14 main.cpp -o program
test "$(./program)" = "-2.3898 0.0000 1.0001 1.8432"

if "$CUDA2CL" nvcc -DON_DEVICE -DMIXED -c main.cpp 2>errors; then
    exit 1
fi
grep -q "has to be in a .cu file" errors
grep -q "only thrust::copy takes host and device iterators together" errors
