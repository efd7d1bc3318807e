// Instances of templates take the names that the source's typedefs give them.
namespace geometry {
enum Packing { TIGHT, PADDED };
template <int N, class T, Packing P = TIGHT> struct vector {
    T parts[N];
    __device__ T &operator[](int i) { return parts[i]; }
    __device__ const T &operator[](int i) const { return parts[i]; }
};
typedef vector<3, float> precise_vec3;
typedef precise_vec3 vec3;
typedef vector<2, int> ivec2;

template <int N, class T, Packing P>
__device__ vector<N, T, P> operator-(vector<N, T, P> a, const vector<N, T, P> &b) {
    for (int i = 0; i < N; i++) a[i] -= b[i];
    return a;
}
template <int N, class T, Packing P>
__device__ vector<N, T, P> operator-(vector<N, T, P> a, T b) {
    for (int i = 0; i < N; i++) a[i] -= b;
    return a;
}
template <int N, class T, Packing P>
__device__ T inner(const vector<N, T, P> &a, const vector<N, T, P> &b) {
    T sum = 0;
    for (int i = 0; i < N; i++) sum += a[i] * b[i];
    return sum;
}
template <int I, int N, class T, Packing P> __device__ T part(const vector<N, T, P> &a) {
    return a[I];
}
}

__global__ void distances(const geometry::vec3 *points, geometry::ivec2 cell, float *out) {
    geometry::vec3 step = points[1] - points[0] - 0.5f;
    *out = inner(step, step) + geometry::part<1>(cell - cell);
}
