// With device linking, files share classes and static locals exactly where a linker would join them.
#include "shapes.cuh"
#include <cstdio>
struct Settings { int count; };
namespace {
struct Own : Shape { __device__ int sides() const override { return 3; } };
}
__global__ void use(Shape **shape, Hidden **hidden) {
  Own own;
  const Shape *shapes[] = {&own, *shape};
  printf("sides %d %d\n", shapes[0]->sides(), shapes[1]->sides());
  printf("secret %d, ticket %d\n", secret_of(*hidden), next_ticket());
  printf("settings %d %d\n", Settings{7}.count, other_settings());
  delete *shape;
}
int main() {
  Shape **shape;
  Hidden **hidden;
  cudaMalloc(&shape, sizeof *shape);
  cudaMalloc(&hidden, sizeof *hidden);
  make_others(shape, hidden);
  use<<<1, 1>>>(shape, hidden);
  return cudaDeviceSynchronize();
}
