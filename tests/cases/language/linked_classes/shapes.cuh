#pragma once
struct Hidden;
struct Shape {
  __device__ virtual int sides() const = 0;
  __device__ virtual ~Shape() {}
};
__device__ inline int next_ticket() {
  static int issued;
  return ++issued;
}
__device__ int secret_of(const Hidden *hidden);
__device__ int other_settings();
void make_others(Shape **shape, Hidden **hidden);
