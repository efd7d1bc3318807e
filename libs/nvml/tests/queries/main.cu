// NVML agrees with the runtime, and invents nothing.
#include <nvml.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

int main() {
    cudaDeviceProp properties;
    char id[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE], name[256];
    nvmlDevice_t device, same;
    unsigned count, value = 7;
    cudaGetDeviceProperties(&properties, 0);
    cudaDeviceGetPCIBusId(id, sizeof id, 0);
    if (nvmlInit_v2() || nvmlDeviceGetCount(&count) || nvmlDeviceGetHandleByIndex(0, &device) ||
        nvmlDeviceGetHandleByPciBusId(id, &same) || nvmlDeviceGetName(device, name, sizeof name))
        return 1;
    printf("same device %d, same name %d\n", device == same, strcmp(name, properties.name) == 0);
    puts(nvmlErrorString(nvmlDeviceGetHandleByIndex(count, &same)));
    puts(nvmlErrorString(nvmlDeviceGetHandleByPciBusId("00007777:01:00.0", &same)));
    puts(nvmlErrorString(nvmlDeviceGetName(device, name, 2)));
    // Only NVIDIA's driver knows the power, in milliwatts.
    nvmlReturn_t result = nvmlDeviceGetPowerUsage(device, &value);
    printf("true or untouched %d, %s\n",
           strstr(properties.name, "NVIDIA") ? !result && value > 1000 : result == NVML_ERROR_NOT_SUPPORTED && value == 7,
           cudaGetErrorName(cudaGetLastError()));
    if (!strstr(properties.name, "NVIDIA")) {
        for (const char *told : {"", "fast", "-1", "3200 MHz"}) {
            setenv("CUDA2CL_MEMORY_CLOCK", told, 1);
            if (nvmlDeviceGetClockInfo(device, NVML_CLOCK_MEM, &value) != NVML_ERROR_NOT_SUPPORTED)
                return 1;
        }
    }
    value = 0;
    setenv("CUDA2CL_MEMORY_CLOCK", "7", 1);
    result = nvmlDeviceGetClockInfo(device, NVML_CLOCK_MEM, &value);
    printf("the driver's clock, or else the user's %d\n", !result && (value == 7) == !strstr(properties.name, "NVIDIA"));
    return nvmlShutdown();
}
