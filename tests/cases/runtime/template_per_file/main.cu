// A header's template kernel belongs to each file that uses it.
#include "scale.cuh"

#include <cstdio>

int other();

int main() {
    int own = scale_in_each_way(1);
    printf("%d %d\n", own, other());
}
