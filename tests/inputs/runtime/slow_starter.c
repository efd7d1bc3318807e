// Makes the device pass for one whose driver is slow to start a build, as NVIDIA's is.
#include "runtime/device/device.h"

__typeof__(c2cl_find_quirks) __real_c2cl_find_quirks, __wrap_c2cl_find_quirks;

C2clQuirks __wrap_c2cl_find_quirks(const C2clListedDevice *device, cl_uint vendor) {
    C2clQuirks quirks = __real_c2cl_find_quirks(device, vendor);
    quirks.starts_builds_slowly = true;
    return quirks;
}
