// Templates that nvcc takes because it checks little in them until they are instantiated.
#include <cstdio>
#include <tuple>

struct Queue;
template <int Step> __device__ int advance(Queue *q) { return q->head += Step; }
template <class T> struct Reader {
  __device__ T read(const Queue &q) { return q.head; }
};
struct Queue {
  int head;
};

namespace shapes {
struct Square {
  int side;
};
} // namespace shapes
namespace lib {
template <class T> __device__ T twice(T v) { return v + v; }
__device__ float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }
__device__ shapes::Square operator+(shapes::Square a, shapes::Square b) { return {a.side + b.side}; }
} // namespace lib

struct Narrow {
  using Element = short;
};
template <class T> __device__ int bytes() { return sizeof(T); }
template <class Traits> __device__ int element() { return bytes<Traits::Element>(); }

#ifdef __CUDA_ARCH__
template <class T> struct Ring {
  static constexpr int slots = 64 / sizeof(T);
  __device__ int wrap(int at, int slots = slots) const { return at % slots; }
};
#endif

template <class T> struct Holder {
  T value;
  __device__ T get() const { return value; }
  __device__ T misspelt() { return this->valeu; }
  __device__ void overwrites() const { count = 1; }
  int count;
};

template <class H> __device__ int fetch(H holder) { return holder.template get(); }

template <class T, int N> struct Pack {
  T item[N];
};
template <class T, class... U> Pack(T, U...) -> Pack<T, 1 + sizeof...(U)>;
template <class T> struct Box {
  T value;
  template <class U> __device__ Box(U u) : value(u) {}
};
template <class U> __device__ Box(U) -> Box<double>;

template <class T> struct Scaler {
  __host__ __device__ T scaled(T x) const { return 3 * x; }
};
template <class T> struct Heir : Scaler<T> {
  __host__ __device__ T next(T x) const { return scaled(x) + 1; }
};

template <class T> struct Table {
  using Row = T;
  Row first() const;
};
template <class T> Table<T>::Row Table<T>::first() const { return 5; }

struct Adder {
  template <int N> __device__ int operator()(int x) const { return x + N; }
};
template <class Op> struct Chooser {
  static constexpr bool is_large = sizeof(Op) > 8;
  Op op;
  __device__ int pick(int x) const {
    [[maybe_unused]] constexpr bool is_large = true; // not the member
    if constexpr (not this->is_large)
      x = this->op.operator()<20>(x);
    return x;
  }
};

__global__ void show(int v) {
  Queue q{10};
  advance<2>(&q);
  advance<5>(&q);
  printf("incomplete %d\n", Reader<int>().read(q));
  printf("late %g %d\n", lib::twice(make_float2(1, 2)).y, lib::twice(shapes::Square{3}).side);
  printf("typename %d\n", element<Narrow>());
  printf("unused %d\n", fetch(Holder<int>{v}));
  printf("inherited %d\n", Heir<int>().next(v));
  printf("through this %d\n", Chooser<Adder>().pick(v));
  Pack p{v, v + 1, v + 2};
  Box b(v);
  auto [count, scale] = std::tuple(v, 0.5f);
  printf("guides %d %d %g %g\n", (int)sizeof p, p.item[2], b.value / 2, count * scale);
}

int main() {
  show<<<1, 1>>>(2 + Table<int>().first());
  printf("status %d\n", cudaDeviceSynchronize());
}
