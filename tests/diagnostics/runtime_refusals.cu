// Parts of the runtime API that have no translation.
__global__ void kernel(float *out, cudaTextureObject_t image) {
    *out = texCubemapGrad<float>(image, 1, 1, 1, {}, {}); // expect: C2CL0501
}

#define LAMBDA(sides) [] sides {}
template <class F> constexpr bool on_device = __nv_is_extended_device_lambda_closure_type(F);
void two_kinds() {
    auto first = LAMBDA(__device__);
    auto second = LAMBDA(__host__ __device__); // expect: C2CL0506
}

int main() {
    cudaLaunchCooperativeKernelMultiDevice(0, 1);          // expect: C2CL0502
    cudaGraphRetainUserObject(0, 0);                       // expect: C2CL0503
    cudaDeviceSetMemPool(0, 0);                            // expect: C2CL0504
    cudaIpcCloseMemHandle(0);                              // expect: C2CL0505
    cudaGraphicsMapResources(0, 0);                        // expect: C2CL0311
    cudaSetValidDevices(0, 0);                             // expect: C2CL0500
}
