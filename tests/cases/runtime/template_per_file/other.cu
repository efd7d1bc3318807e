#include "scale.cuh"

int other() { return scale_in_each_way(2); }
