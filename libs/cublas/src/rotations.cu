// Constructs plane rotations as BLAS defines them, wherever their few numbers are.
#include "../../common/src/numbers.cuh"
#include "blas.h"

namespace cuda2cl {

// b gets a number from which both c and s can be had again.
template <class R> BOTH_SIDES void rotation(R *a, R *b, R *c, R *s) {
    bool a_leads = fabs(*a) > fabs(*b);
    R r = copysign(hypot(*a, *b), a_leads ? *a : *b);
    *c = r == 0 ? 1 : *a / r;
    *s = r == 0 ? 0 : *b / r;
    *a = r;
    *b = a_leads || r == 0 ? *s : *c != 0 ? 1 / *c : 1;
}

template <class R> BOTH_SIDES void rotation(Complex<R> *a, Complex<R> *b, R *c, Complex<R> *s) {
    R size = magnitude(*a), norm = hypot(size, magnitude(*b));
    Complex<R> direction = (1 / size) * *a;
    *c = size == 0 ? 0 : size / norm;
    *s = size == 0 ? number<Complex<R>>(1) : direction * ((1 / norm) * conjugate(*b));
    *a = size == 0 ? *b : norm * direction;
}

// Keeps a weight between 2^-24 and 2^24, at the cost of a row of the matrix.
template <class R> BOTH_SIDES bool rescale(R &weight, R &first, R &second, R &x) {
    constexpr R ROOT = 4096;
    bool changes = false;
    while (weight != 0 && isfinite(weight) &&
           (fabs(weight) <= 1 / (ROOT * ROOT) || fabs(weight) >= ROOT * ROOT)) {
        R factor = fabs(weight) < 1 ? 1 / ROOT : ROOT;
        weight /= factor * factor;
        first *= factor;
        second *= factor;
        x *= factor;
        changes = true;
    }
    return changes;
}

template <class R> BOTH_SIDES void modified_rotation(R *d1, R *d2, R *x1, const R *y1, R *out) {
    R p1 = *d1 * *x1, p2 = *d2 * *y1, q1 = p1 * *x1, q2 = p2 * *y1;
    if (*d1 >= 0 && p2 == 0) {
        out[0] = -2;
        return;
    }
    bool x_leads = fabs(q1) > fabs(q2);
    R flag = x_leads ? 0 : 1;
    R h11 = x_leads ? 1 : p1 / p2, h12 = x_leads ? p2 / p1 : 1;
    R h21 = x_leads ? -*y1 / *x1 : -1, h22 = x_leads ? 1 : *x1 / *y1;
    R u = h11 * h22 - h12 * h21, unused = 0;
    R first = (x_leads ? *d1 : *d2) / u, second = (x_leads ? *d2 : *d1) / u;
    R x = (x_leads ? *x1 : *y1) * u;
    if (*d1 < 0 || (x_leads ? u <= 0 : q2 < 0)) {
        first = second = x = h11 = h12 = h21 = h22 = 0;
        flag = -1;
    }
    if (rescale(first, h11, h12, x))
        flag = -1;
    if (rescale(second, h21, h22, unused))
        flag = -1;
    *d1 = first;
    *d2 = second;
    *x1 = x;
    out[0] = flag;
    if (flag != 0) {
        out[1] = h11;
        out[4] = h22;
    }
    if (flag <= 0) {
        out[2] = h21;
        out[3] = h12;
    }
}

template <class T> __global__ void make_rotation(T *a, T *b, Real<T> *c, T *s) {
    rotation(a, b, c, s);
}

template <class R>
__global__ void make_modified_rotation(R *d1, R *d2, R *x1, const R *y1, R *out) {
    modified_rotation(d1, d2, x1, y1, out);
}

template <class T>
static cudaError_t rotation_in(void *const p[], bool is_on_device, cudaStream_t stream) {
    if (is_on_device)
        return launch_blocks(make_rotation<T>, 1, 1, stream, (T *)p[0], (T *)p[1], (Real<T> *)p[2],
                             (T *)p[3]);
    rotation((T *)p[0], (T *)p[1], (Real<T> *)p[2], (T *)p[3]);
    return cudaSuccess;
}

template <class R>
static cudaError_t modified_rotation_in(void *const p[], bool is_on_device, cudaStream_t stream) {
    if (is_on_device)
        return launch_blocks(make_modified_rotation<R>, 1, 1, stream, (R *)p[0], (R *)p[1],
                             (R *)p[2], (R *)p[3], (R *)p[4]);
    modified_rotation((R *)p[0], (R *)p[1], (R *)p[2], (R *)p[3], (R *)p[4]);
    return cudaSuccess;
}

} // namespace cuda2cl

cudaError_t c2cl_make_rotation(cudaDataType type, void *const arguments[4], bool is_on_device,
                               cudaStream_t stream) {
    return IN_TYPE(type, cuda2cl::rotation_in, arguments, is_on_device, stream);
}

cudaError_t c2cl_make_modified_rotation(cudaDataType type, void *const arguments[5],
                                        bool is_on_device, cudaStream_t stream) {
    return type == CUDA_R_32F
               ? cuda2cl::modified_rotation_in<float>(arguments, is_on_device, stream)
               : cuda2cl::modified_rotation_in<double>(arguments, is_on_device, stream);
}
