// An error within a library's template is reported where the program instantiates it.
#include <thrust/device_vector.h>
#include <thrust/sort.h>

struct Unordered {
    int value;
};

void order(thrust::device_vector<Unordered> &items) {
    thrust::sort(items.begin(), items.end()); // expect: C2CL0200
}
