// Idioms that need several threads, several kernels or the host. expected.txt is from nvcc on a GPU.
#include <array>
#include <cstdio>
#include <tuple>

enum { Threads = 8 };
static int *out;

static void show(const char *name) {
  int seen[Threads];
  cudaError_t error = cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%s: %d,", name, error);
  for (int value : seen)
    printf(" %d", value);
  printf("\n");
  cudaMemset(out, 0, sizeof seen);
}

// A reference sees what another thread stores while the function waits.
__device__ int after_barrier(const int &cell) {
  __syncthreads();
  return cell;
}
__device__ int after_store(const int &watched, int &written) {
  int before = watched;
  written += 100;
  return before + watched;
}
__device__ int unless_past_end(const int &cell, bool is_inside) { return is_inside ? cell : -1; }
__global__ void references(int *out, size_t far) {
  __shared__ int cells[Threads];
  int t = threadIdx.x, own = t;
  cells[t] = t * t;
  out[t] = after_barrier(cells[Threads - 1 - t]) + after_store(own, own);
  out[t] += unless_past_end(out[t + far], far == 0);
}

typedef int (*Step)(int);
template <int K> __device__ int add(int x) { return x + K; }
__device__ int negate(int x) { return -x; }
__device__ Step steps[] = {add<5>, negate, add<70>};
__global__ void apply(int *out, Step step) { out[threadIdx.x] = step(threadIdx.x) + steps[1](1); }

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}
};
struct Square : Shape {
  int side;
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
struct Cube : Square {
  using Square::Square;
  __device__ int area() const override { return 6 * Square::area(); }
};
__global__ void create(Shape **shapes) {
  int t = threadIdx.x;
  shapes[t] = t % 2 ? new Cube(t) : new Square(t);
}
__global__ void measure(int *out, Shape **shapes) {
  Shape *shape = shapes[Threads - 1 - threadIdx.x];
  out[threadIdx.x] = shape->area();
  delete shape;
}

struct Target {
  int *cells, scale;
};
__constant__ Target target;
__global__ void through_constant() { target.cells[threadIdx.x] = target.scale * threadIdx.x; }

template <class T> struct Dynamic {
  __device__ operator T *() {
    extern __shared__ int words[];
    return (T *)words;
  }
};
template <class T> struct Reverser {
  struct Storage {
    T items[Threads];
  } &storage;
  __device__ explicit Reverser(Storage &given) : storage(given) {}
  __device__ T exchange(const T &value) {
    storage.items[threadIdx.x] = value;
    __syncthreads();
    return storage.items[Threads - 1 - threadIdx.x];
  }
};
__global__ void shared_storage(int *out) {
  __shared__ union {
    Reverser<int>::Storage whole;
    Reverser<float>::Storage real;
  } storage;
  double *scratch = Dynamic<double>();
  scratch[threadIdx.x] = Reverser<int>(storage.whole).exchange(threadIdx.x * 3);
  __syncthreads();
  out[threadIdx.x] = Reverser<float>(storage.real).exchange(scratch[threadIdx.x / 2] + 0.5);
}

struct View {
  int *data, stride;
  __device__ int &operator[](int i) const { return data[i * stride]; }
};
__global__ void views(int *out) {
  __shared__ int tile[2 * Threads];
  int own[2] = {1, 2};
  View shared{tile, 2}, global{out, 1}, local{own, 1};
  shared[threadIdx.x] = threadIdx.x * local[1];
  __syncthreads();
  global[threadIdx.x] = shared[(threadIdx.x + 1) % Threads];
}

__global__ void by_value(int *out, std::array<short, 3> list, std::pair<char, double> pair,
                         const __grid_constant__ Target copy) {
  const Target *pointer = &copy;
  out[threadIdx.x] = list[threadIdx.x % 3] + pair.first + pair.second * pointer->scale;
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Filler {
  int *cells, base;
  void run() { each<<<1, Threads>>>([*this] __device__(int i) { cells[i] = base - i; }); }
};

struct Stack {
  int items[4], *top = items;
  __device__ void push(int x) { *top++ = x; }
  __device__ int pop() { return *--top; }
};
template <class T> constexpr T seven = T(7);
__device__ int ticket() {
  static int issued;
  return atomicAdd(&issued, 1) / Threads;
}
__global__ void own_state(int *out) {
  Stack stack;
  stack.push(threadIdx.x);
  stack.push(seven<int>);
  int first = stack.pop();
  out[threadIdx.x] = ticket() * 100 + first * 10 + stack.pop();
}

int main() {
  cudaMalloc(&out, Threads * sizeof *out);
  references<<<1, Threads>>>(out, size_t(1) << 40);
  show("references");

  Step step;
  cudaMemcpyFromSymbol(&step, steps, sizeof step, 2 * sizeof step);
  apply<<<1, Threads>>>(out, step);
  show("function pointers");

  Shape **shapes;
  cudaMalloc(&shapes, Threads * sizeof *shapes);
  create<<<1, Threads>>>(shapes);
  measure<<<1, Threads>>>(out, shapes);
  show("objects across kernels");
  cudaFree(shapes);

  Target chosen = {out, 4};
  cudaMemcpyToSymbol(target, &chosen, sizeof chosen);
  through_constant<<<1, Threads>>>();
  show("pointer in a constant");

  shared_storage<<<1, Threads, Threads * sizeof(double)>>>(out);
  show("shared storage");
  views<<<1, Threads>>>(out);
  show("views");
  by_value<<<1, Threads>>>(out, {10, 20, 30}, {1, 0.5}, chosen);
  show("arguments");
  Filler{out, 50}.run();
  show("captured object");
  own_state<<<1, Threads>>>(out);
  own_state<<<1, Threads>>>(out);
  show("own state");
  cudaFree(out);
}
