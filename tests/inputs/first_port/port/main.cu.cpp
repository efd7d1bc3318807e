#include <cstdio>

__global__ void scale(int *value) { c2cl::launch(scale, value); }
int offset();

int main() {
    int value = 21, *device;
    c2clMalloc(&device, sizeof value);
    c2clMemcpy(device, &value, sizeof value, c2clMemcpyHostToDevice);
    (c2clPushLaunch(1, 1), scale(device));
    c2clMemcpy(&value, device, sizeof value, c2clMemcpyDeviceToHost);
    printf("value %d\n", value + offset());
    return c2clFree(device);
}


// Added by cuda2cl: ties this file's kernels and device variables to its .cl file.
extern "C" const C2clModule c2cl_main_1e54f1eb;
__attribute__((constructor(200))) static void c2cl_register() {
    const C2clModule &c2cl_module = c2cl_main_1e54f1eb;
    c2cl::register_kernel<int *>(c2cl_module, 0, ::scale);
}
