// Flags, limits and preferences of the current device, peer access, and versions.
#include "runtime/device/device.h"

static c2clError_t set_device_flags(C2clDevice *device, unsigned flags) {
    unsigned schedule = flags & c2clDeviceScheduleMask;
    C2CL_EXPECT(!(flags & ~c2clDeviceMask) && !(schedule & (schedule - 1)));
    device->flags = flags | c2clDeviceMapHost;
    return c2clSuccess;
}

c2clError_t c2clSetDeviceFlags(unsigned flags) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_selected_device(&device));
    return set_device_flags(device, flags);
}

c2clError_t c2clInitDevice(int device, unsigned device_flags, unsigned flags) {
    C2clDevice *found;
    C2CL_EXPECT(flags <= c2clInitDeviceFlagsAreValid);
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    if (flags)
        C2CL_TRY(set_device_flags(found, device_flags));
    return c2cl_record(c2cl_open_device(found));
}

c2clError_t c2clGetDeviceFlags(unsigned *flags) {
    C2clDevice *device;
    C2CL_EXPECT(flags);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    *flags = device->flags;
    return c2clSuccess;
}

static c2clError_t find_limit(c2clLimit limit, _Atomic size_t **place) {
    C2clDevice *device;
    C2CL_TRY(c2cl_selected_device(&device));
    if ((size_t)limit >= C2CL_COUNT(device->limits))
        return c2clErrorUnsupportedLimit;
    *place = &device->limits[limit];
    return c2clSuccess;
}

c2clError_t c2clDeviceSetLimit(c2clLimit limit, size_t value) {
    _Atomic size_t *place = NULL;
    C2CL_REQUIRE(c2cl_check_unsafe_call());
    C2CL_REQUIRE(find_limit(limit, &place));
    C2CL_EXPECT(limit != c2clLimitStackSize || value <= 512 << 10); // all that a thread can have
    *place = value;
    return c2clSuccess;
}

c2clError_t c2clDeviceGetLimit(size_t *value, c2clLimit limit) {
    _Atomic size_t *place = NULL;
    C2CL_EXPECT(value);
    C2CL_REQUIRE(find_limit(limit, &place));
    *value = *place;
    return c2clSuccess;
}

// CUDA too treats the next two settings as wishes that a device may ignore.
c2clError_t c2clDeviceSetCacheConfig(c2clFuncCache preference) {
    C2clDevice *device;
    C2CL_EXPECT((unsigned)preference <= c2clFuncCachePreferEqual);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    device->cache_preference = preference;
    return c2clSuccess;
}

c2clError_t c2clDeviceSetSharedMemConfig(c2clSharedMemConfig preference) {
    C2clDevice *device;
    C2CL_EXPECT((unsigned)preference <= c2clSharedMemBankSizeEightByte);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    device->bank_preference = preference;
    return c2clSuccess;
}

c2clError_t c2clDeviceGetCacheConfig(c2clFuncCache *preference) {
    C2clDevice *device;
    C2CL_EXPECT(preference);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    *preference = (c2clFuncCache)device->cache_preference;
    return c2clSuccess;
}

c2clError_t c2clDeviceGetSharedMemConfig(c2clSharedMemConfig *preference) {
    C2clDevice *device;
    C2CL_EXPECT(preference);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    *preference = (c2clSharedMemConfig)device->bank_preference;
    return c2clSuccess;
}

// Devices report that no cache lines can persist, so there are none to reset.
c2clError_t c2clCtxResetPersistingL2Cache(void) {
    C2clDevice *device;
    return c2cl_record(c2cl_current_device(&device));
}

// Each device has its own context, so a kernel never reaches the memory of another.
static c2clError_t check_pair(int device, int peer) {
    C2clDevice *found;
    C2CL_TRY(c2cl_device_at(device, &found));
    return c2cl_device_at(peer, &found);
}

c2clError_t c2clDeviceCanAccessPeer(int *can, int device, int peer) {
    C2CL_EXPECT(can);
    C2CL_REQUIRE(check_pair(device, peer));
    *can = 0;
    return c2clSuccess;
}

c2clError_t c2clDeviceGetP2PAttribute(int *value, c2clDeviceP2PAttr attribute, int device,
                                      int peer) {
    C2CL_EXPECT(attribute >= c2clDevP2PAttrPerformanceRank &&
                attribute <= c2clDevP2PAttrCudaArrayAccessSupported);
    if (device == peer)
        return c2cl_record(c2clErrorInvalidDevice);
    return c2clDeviceCanAccessPeer(value, device, peer);
}

c2clError_t c2clDeviceEnablePeerAccess(int peer, unsigned flags) {
    C2clDevice *device;
    C2CL_EXPECT(!flags);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    C2CL_REQUIRE(check_pair(device->ordinal, peer));
    return c2cl_record(peer == device->ordinal ? c2clErrorInvalidDevice
                                               : c2clErrorPeerAccessUnsupported);
}

c2clError_t c2clDeviceDisablePeerAccess(int peer) {
    C2CL_REQUIRE(check_pair(peer, peer));
    return c2cl_record(c2clErrorPeerAccessNotEnabled);
}

c2clError_t c2clRuntimeGetVersion(int *version) {
    C2CL_EXPECT(version);
    *version = C2CL_RUNTIME_VERSION;
    return c2clSuccess;
}

c2clError_t c2clDriverGetVersion(int *version) { return c2clRuntimeGetVersion(version); }

// As in CUDA when no profiler is attached.
c2clError_t c2clProfilerStart(void) { return c2clSuccess; }

c2clError_t c2clProfilerStop(void) { return c2clSuccess; }
