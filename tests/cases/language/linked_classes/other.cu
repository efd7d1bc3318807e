#include "shapes.cuh"
struct Hidden { long padding; int secret; };
struct Settings { float scale; int count; };
namespace {
struct Own : Shape { __device__ int sides() const override { return 5; } };
}
__device__ int secret_of(const Hidden *hidden) { return hidden->secret; }
__device__ int other_settings() { return Settings{0.5f, 8}.count; }
__global__ void make(Shape **shape, Hidden **hidden) {
  *shape = new Own;
  *hidden = new Hidden{0, 40 + next_ticket()};
}
void make_others(Shape **shape, Hidden **hidden) { make<<<1, 1>>>(shape, hidden); }
