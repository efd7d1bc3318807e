// What the compiled libraries share. Their host code is C, and carries the type of its numbers as a
// cudaDataType; each .cu file turns that into the argument of a kernel's template. Within them, a
// failure is a cudaError_t, which the public functions convert into their library's status.
#ifndef CUDA2CL_LIBS_COMMON_H
#define CUDA2CL_LIBS_COMMON_H

#include <cuda2cl/host.h>
#include <cuda2cl/runtime/libraries.h>
#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

typedef int64_t Count;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define PIECES(count, size) (((count) + (size)-1) / (size))

#define TRY(call)                                                                                  \
    do {                                                                                           \
        cudaError_t failure = (call);                                                              \
        if (failure)                                                                               \
            return failure;                                                                        \
    } while (0)
#define EXPECT(condition) TRY((condition) ? cudaSuccess : cudaErrorInvalidValue)
#define SUPPORT(condition) TRY((condition) ? cudaSuccess : cudaErrorNotSupported)

// ---- Numbers

size_t c2cl_size_of(cudaDataType type); // 0 for a type that the kernels cannot read
bool c2cl_is_complex(cudaDataType type);
cudaDataType c2cl_real_type(cudaDataType type);
// The one of CUDA_R_32F, CUDA_R_64F and their complex forms in which such numbers are computed.
cudaDataType c2cl_wide_type(cudaDataType type);
// Otherwise only our own kernels can compute with it, and not those of other libraries.
static inline bool c2cl_has_hardware_for(C2clDeviceFacts device, cudaDataType type) {
    return device.has_doubles || c2cl_real_type(type) != CUDA_R_64F;
}

// A factor such as alpha, which is read when the kernel runs if it is on the device.
typedef struct {
    double real, imaginary;
    const void *on_device;
    cudaDataType type;
    bool conjugates;
} Scalar;

Scalar c2cl_scalar(const void *pointer, cudaDataType type, bool is_on_device);
Scalar c2cl_constant(double value);
bool c2cl_is_known(Scalar scalar, double value);
cudaError_t c2cl_fetch_scalar(Scalar *scalar, cudaStream_t stream); // it waits for the stream

// ---- Matrices

// Where the elements of a batch of matrices are, counted in elements from a base pointer. It holds
// no pointer, so that a kernel which takes it still tells the runtime which memory it uses.
typedef struct {
    Count offset, row_step, column_step, batch_step;
    int type; // a cudaDataType
    int conjugates;
    int is_listed; // the base points to a pointer for each matrix
} View;

typedef struct {
    void *base;
    View view;
} Matrix;

typedef enum { WHOLE, LOWER, UPPER } Triangle;

typedef struct {
    Count rows, columns, batches;
} Extent;

Matrix c2cl_matrix(const void *base, cudaDataType type, Count leading); // stored by columns
// One column. As in BLAS, a negative increment starts from the far end.
Matrix c2cl_vector(const void *base, cudaDataType type, Count length, Count increment);
Matrix c2cl_transposed(Matrix matrix);
Matrix c2cl_adjoint(Matrix matrix);
Matrix c2cl_block(Matrix matrix, Count row, Count column);
Triangle c2cl_opposite(Triangle triangle);

// ---- Memory

// Device memory that is freed, in the order of a stream, when its variable goes out of scope.
typedef struct {
    cudaStream_t stream;
    void *blocks[16];
    size_t count;
} Scratch;
#define SCRATCH(name, stream)                                                                      \
    __attribute__((cleanup(c2cl_free_scratch))) Scratch name = {stream, {0}, 0}

cudaError_t c2cl_take(Scratch *scratch, size_t bytes, void *pointer_to_set);
cudaError_t c2cl_take_matrix(Scratch *scratch, cudaDataType type, Extent extent, Matrix *matrix);
void c2cl_free_scratch(Scratch *scratch);

// A pointer from malloc that is freed when its variable goes out of scope.
#define OWNED __attribute__((cleanup(c2cl_free_owned)))
void c2cl_free_owned(void *pointer_to_pointer);

// The source may change again as soon as a copy returns. Only a download waits for the stream.
cudaError_t c2cl_copy_bytes(void *to, const void *from, size_t bytes, cudaStream_t stream);
cudaError_t c2cl_download(void *host, const void *device, size_t bytes, cudaStream_t stream);
// Whether OpenCL libraries can be given its buffer. Other memory has to be copied for them.
bool c2cl_is_device_memory(const void *pointer);

// Gives one part of a version such as {12, 9, 0}.
cudaError_t c2cl_version_part(libraryPropertyType part, const int version[3], int *value);

// ---- combine.cu

// to = alpha * a + beta * b, in a triangle. An operand whose factor is 0 is not read, one whose
// factor is 1 is not multiplied, and `to` may be either of them if it has the same steps.
cudaError_t c2cl_combine(Extent extent, Triangle triangle, Scalar alpha, Matrix a, Scalar beta,
                         Matrix b, Matrix to, cudaStream_t stream);
cudaError_t c2cl_copy_matrix(Extent extent, Matrix from, Matrix to, cudaStream_t stream);
cudaError_t c2cl_scale_matrix(Extent extent, Scalar factor, Matrix matrix, cudaStream_t stream);
// Sets the diagonal to one value, and the rest of a triangle to another.
cudaError_t c2cl_fill_matrix(Extent extent, Triangle triangle, double diagonal, double others,
                             Matrix to, cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
