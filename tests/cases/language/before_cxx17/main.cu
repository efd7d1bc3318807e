// Before C++17 the tree holds copies of temporaries, which nvcc leaves out.
#include <cstdio>

struct Counted {
  int *copies, *alive;
  __device__ Counted(int *copies, int *alive) : copies(copies), alive(alive) { ++*alive; }
  __device__ Counted(const Counted &other) : copies(other.copies), alive(other.alive) { ++*copies, ++*alive; }
  __device__ ~Counted() { --*alive; }
};
struct Holder {
  Counted held;
  __device__ Holder(int *copies, int *alive) : held(Counted(copies, alive)) {}
};

__device__ Counted unnamed(int *copies, int *alive) { return Counted(copies, alive); }
__device__ Counted named(int *copies, int *alive) {
  Counted result = unnamed(copies, alive);
  return result;
}
__device__ int take(Counted taken) { return *taken.alive; }

__global__ void count(bool first) {
  int copies = 0, alive = 0;
  {
    Counted a = named(&copies, &alive), b = first ? unnamed(&copies, &alive) : Counted(&copies, &alive);
    Holder holder(&copies, &alive);
    Counted list[] = {unnamed(&copies, &alive), a};
    int during = take(unnamed(&copies, &alive));
    printf("%d alive in the call, %d after it, %d copied\n", during, alive, copies);
  }
  printf("%d alive at the end\n", alive);
}

int main() {
  count<<<1, 1>>>(true);
  return cudaDeviceSynchronize();
}
