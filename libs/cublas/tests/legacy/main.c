/* The first API, from C. */
#include <cublas.h>
#include <stdio.h>

int main(void) {
    float a[] = {1, 2, 3, 4}, c[4], *on_device;
    cublasInit();
    cublasAlloc(8, sizeof(float), (void **)&on_device);
    cublasSetMatrix(2, 2, sizeof(float), a, 2, on_device, 2);
    cublasSgemm('t', 'N', 2, 2, 2, 1, on_device, 2, on_device, 2, 0, on_device + 4, 2);
    cublasGetVector(4, sizeof(float), on_device + 4, 1, c, 1);
    printf("%g %g %g %g, status %d\n", c[0], c[1], c[2], c[3], cublasGetError());
    printf("%g %d\n", cublasSdot(4, on_device, 1, on_device, 1), cublasIsamax(8, on_device, 1));
    cublasSgemm('x', 'N', 2, 2, 2, 1, on_device, 2, on_device, 2, 0, on_device + 4, 2);
    printf("status %d\n", cublasGetError());
    printf("status %d\n", cublasGetError());
    cublasFree(on_device);
    return cublasShutdown();
}
