// OpenCL buffers together with their addresses. Where a device has SVM a buffer wraps an SVM
// allocation, whose address is known. Elsewhere the driver tells it, or a kernel of one work-item
// reads it.
#include "runtime/memory/buffer.h"

#include "runtime/compile/compile.h"

#include <string.h>

static const char probe_source[] =
    "kernel void address_of(global char *buffer, global ulong *address) {\n"
    "    *address = (ulong)buffer;\n"
    "}\n";

// The same in PTX, which builds in a third of the time.
static const char probe_ptx[] =
    "//\n.version 4.0\n.target sm_50, texmode_independent\n.address_size 64\n"
    ".entry address_of(.param .u64 .ptr .global .align 1 buffer,\n"
    "                  .param .u64 .ptr .global .align 8 address) {\n"
    "    .reg .b64 %r<2>;\n"
    "    ld.param.u64 %r0, [buffer];\n"
    "    ld.param.u64 %r1, [address];\n"
    "    st.global.u64 [%r1], %r0;\n"
    "    ret;\n"
    "}\n";

typedef struct {
    cl_kernel kernel;
    cl_mem result;
} Probe;

typedef struct {
    pthread_mutex_t lock;
    Probe on_device[C2CL_MAX_DEVICES];
} Probes;
C2CL_PROCESS_WIDE(Probes, probes)

static c2clError_t prepare_probe(C2clDevice *device, Probe *probe) {
    cl_int status = CL_SUCCESS;
    if (!probe->result)
        probe->result =
            clCreateBuffer(device->context, CL_MEM_READ_WRITE, sizeof(cl_ulong), NULL, &status);
    C2CL_TRY(c2cl_check(status, "clCreateBuffer"));
    if (!probe->kernel && device->quirks.takes_ptx)
        probe->kernel = c2cl_load_own_kernel(device, probe_ptx, "address_of");
    if (probe->kernel)
        return c2clSuccess;
    return c2cl_build_own_kernel(device, probe_source, "address_of", &probe->kernel);
}

static c2clError_t run_probe(C2clDevice *device, Probe *probe, C2clBuffer *buffer) {
    const size_t one = 1;
    cl_ulong address;
    C2CL_TRY(prepare_probe(device, probe));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, probe->kernel, 0, sizeof(cl_mem), &buffer->handle));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, probe->kernel, 1, sizeof(cl_mem), &probe->result));
    // Drivers allocate lazily, so this is where they run out of memory.
    if (C2CL_CALL(clEnqueueNDRangeKernel, device->service_queue, probe->kernel, 1, NULL, &one, &one,
                  0, NULL, NULL) ||
        C2CL_CALL(clEnqueueReadBuffer, device->service_queue, probe->result, CL_TRUE, 0,
                  sizeof address, &address, 0, NULL, NULL))
        return c2clErrorMemoryAllocation;
    buffer->address = address;
    return c2clSuccess;
}

static c2clError_t find_address(C2clDevice *device, C2clBuffer *buffer) {
    pthread_mutex_lock(&probes()->lock);
    c2clError_t error = run_probe(device, &probes()->on_device[device->ordinal], buffer);
    pthread_mutex_unlock(&probes()->lock);
    return error;
}

static c2clError_t create_buffer(C2clDevice *device, cl_mem_flags flags, void *host,
                                 C2clBuffer *buffer) {
    cl_int status;
    flags |= CL_MEM_READ_WRITE | c2cl_flags_for_size(device, buffer->size);
    buffer->handle = clCreateBuffer(device->context, flags, buffer->size, host, &status);
    device->buffer_count += buffer->handle != NULL;
    return c2cl_check(status, "clCreateBuffer") ? c2clErrorMemoryAllocation : c2clSuccess;
}

// clSVMAlloc refuses CUDA's alignment, so the buffer starts a little way in.
static c2clError_t create_over_svm(C2clDevice *device, bool for_host, C2clBuffer *buffer) {
    bool is_fine = for_host || (device->memory_model == C2CL_FINE_SVM &&
                                device->listed->type == CL_DEVICE_TYPE_CPU);
    cl_svm_mem_flags fine =
        CL_MEM_SVM_FINE_GRAIN_BUFFER | (device->has_svm_atomics ? CL_MEM_SVM_ATOMICS : 0);
    size_t size = buffer->size + C2CL_ALIGNMENT;
    cl_svm_mem_flags flags = (is_fine ? fine : 0) | c2cl_flags_for_size(device, size);
    buffer->svm = clSVMAlloc(device->context, CL_MEM_READ_WRITE | flags, size, 0);
    if (!buffer->svm)
        return c2clErrorMemoryAllocation;
    char *start = (char *)buffer->svm + -(uintptr_t)buffer->svm % C2CL_ALIGNMENT;
    buffer->address = (uintptr_t)start;
    buffer->host = is_fine ? start : NULL;
    return create_buffer(device, CL_MEM_USE_HOST_PTR, start, buffer);
}

// No specification promises that a buffer over such memory is that memory, so its address is asked.
static bool create_over_unified(C2clDevice *device, C2clBuffer *buffer) {
    size_t size = buffer->size;
    buffer->unified = c2cl_allocate_unified(device, size + C2CL_ALIGNMENT);
    if (!buffer->unified)
        return false;
    buffer->host = (char *)buffer->unified + -(uintptr_t)buffer->unified % C2CL_ALIGNMENT;
    if (!create_buffer(device, CL_MEM_USE_HOST_PTR, buffer->host, buffer) &&
        !find_address(device, buffer) && c2cl_is_shared(buffer))
        return true;
    c2cl_release_buffer(device, buffer);
    buffer->size = size;
    return false;
}

static c2clError_t create_plain(C2clDevice *device, C2clBuffer *buffer) {
    if (!c2cl_claim_room(device, buffer->size))
        return c2clErrorMemoryAllocation;
    C2CL_TRY(create_buffer(device, 0, NULL, buffer));
    return find_address(device, buffer);
}

static c2clError_t create_fixed(C2clDevice *device, C2clBuffer *buffer) {
    cl_int status;
    buffer->handle = c2cl_create_fixed_buffer(device, buffer->size, &buffer->fixed, &status);
    buffer->address = (uintptr_t)buffer->fixed;
    device->buffer_count += buffer->handle != NULL;
    return c2cl_check(status, "creating a fixed buffer") ? c2clErrorMemoryAllocation : c2clSuccess;
}

static c2clError_t map_buffer(C2clDevice *device, C2clBuffer *buffer) {
    cl_int status;
    buffer->host =
        clEnqueueMapBuffer(device->service_queue, buffer->handle, CL_TRUE,
                           CL_MAP_READ | CL_MAP_WRITE, 0, buffer->size, 0, NULL, NULL, &status);
    buffer->is_mapped = status == CL_SUCCESS;
    return c2cl_check(status, "clEnqueueMapBuffer") ? c2clErrorMemoryAllocation : c2clSuccess;
}

static c2clError_t create_pinned(C2clDevice *device, C2clBuffer *buffer) {
    cl_int status;
    buffer->handle = c2cl_create_vendor_host_buffer(device, buffer->size, &status);
    if (c2cl_check(status, "creating a host buffer"))
        return c2clErrorMemoryAllocation;
    if (!buffer->handle) {
        C2CL_TRY(create_buffer(device, CL_MEM_ALLOC_HOST_PTR, NULL, buffer));
        // A CPU's driver may map the very bytes that its kernels use, and the address shows it.
        if (device->listed->type & CL_DEVICE_TYPE_CPU && !device->quirks.checks_bounds)
            C2CL_TRY(find_address(device, buffer));
        C2CL_TRY(map_buffer(device, buffer));
        buffer->address = c2cl_is_shared(buffer) ? buffer->address : 0;
        return c2clSuccess;
    }
    device->buffer_count++;
    C2CL_TRY(find_address(device, buffer));
    return map_buffer(device, buffer);
}

// A driver may take a larger buffer than it reports, and then hang.
static c2clError_t start_buffer(const C2clDevice *device, size_t size, C2clBuffer *buffer) {
    *buffer = (C2clBuffer){.size = size};
    if (size <= device->largest_allocation - C2CL_ALIGNMENT)
        return c2clSuccess;
    // CUDA would have granted this, so it needs explaining.
    if (size < device->properties.totalGlobalMem)
        c2cl_warn("cannot allocate %zu bytes: the driver's limit for one allocation is %zu", size,
                  device->largest_allocation);
    return c2clErrorMemoryAllocation;
}

static c2clError_t release_on_failure(C2clDevice *device, C2clBuffer *buffer, c2clError_t error) {
    if (error)
        c2cl_release_buffer(device, buffer);
    return error;
}

c2clError_t c2cl_create_device_buffer(C2clDevice *device, size_t size, C2clBuffer *buffer) {
    C2CL_TRY(start_buffer(device, size, buffer));
    return release_on_failure(
        device, buffer,
        device->memory_model == C2CL_PLAIN_BUFFERS   ? create_plain(device, buffer)
        : device->memory_model == C2CL_FIXED_BUFFERS ? create_fixed(device, buffer)
                                                     : create_over_svm(device, false, buffer));
}

c2clError_t c2cl_create_aligned_buffer(C2clDevice *device, size_t size, C2clBuffer *buffer) {
    C2CL_TRY(c2cl_create_device_buffer(device, size, buffer));
    if (buffer->address % C2CL_ALIGNMENT == 0)
        return c2clSuccess;
    c2cl_release_buffer(device, buffer);
    C2CL_TRY(c2cl_create_device_buffer(device, size + C2CL_ALIGNMENT, buffer));
    buffer->offset = -buffer->address % C2CL_ALIGNMENT;
    buffer->address += buffer->offset;
    buffer->size = size;
    return c2clSuccess;
}

c2clError_t c2cl_create_host_buffer(C2clDevice *device, size_t size, C2clBuffer *buffer) {
    C2CL_TRY(start_buffer(device, size, buffer));
    if (device->has_unified_memory && create_over_unified(device, buffer))
        return c2clSuccess;
    return release_on_failure(device, buffer,
                              device->memory_model == C2CL_FINE_SVM
                                  ? create_over_svm(device, true, buffer)
                                  : create_pinned(device, buffer));
}

// Drivers pin the memory behind such a buffer. While it is mapped, that memory is the host's.
c2clError_t c2cl_pin_host_memory(C2clDevice *device, void *host, size_t size, C2clBuffer *buffer) {
    *buffer = (C2clBuffer){.size = size};
    if (device->properties.integrated || size > device->usual_allocation)
        return c2clSuccess;
    C2CL_TRY(create_buffer(device, CL_MEM_USE_HOST_PTR, host, buffer));
    return release_on_failure(device, buffer, map_buffer(device, buffer));
}

// A driver may keep a copy of such a buffer. Only the address shows that it does not.
c2clError_t c2cl_share_host_memory(C2clDevice *device, void *host, size_t size,
                                   C2clBuffer *buffer) {
    *buffer = (C2clBuffer){.size = size, .host = host};
    if (!device->properties.integrated)
        return c2clSuccess;
    c2clError_t error = create_buffer(device, CL_MEM_USE_HOST_PTR, host, buffer);
    if (!error)
        error = find_address(device, buffer);
    if (error || !c2cl_is_shared(buffer))
        c2cl_release_buffer(device, buffer);
    return error;
}

void c2cl_release_buffer(C2clDevice *device, C2clBuffer *buffer) {
    if (buffer->slab) {
        c2cl_release_slot(device, buffer);
        *buffer = (C2clBuffer){0};
        return;
    }
    device->buffer_count -= buffer->handle != NULL;
    if (buffer->is_mapped) {
        C2CL_CALL(clEnqueueUnmapMemObject, device->service_queue, buffer->handle, buffer->host, 0,
                  NULL, NULL);
        C2CL_CALL(clFinish, device->service_queue);
    }
    if (buffer->handle)
        C2CL_CALL(clReleaseMemObject, buffer->handle);
    if (buffer->svm)
        clSVMFree(device->context, buffer->svm);
    if (buffer->unified)
        c2cl_free_unified(device, buffer->unified);
    *buffer = (C2clBuffer){0};
}

bool c2cl_may_hold_old_bytes(const C2clBuffer *buffer) {
    return buffer->host && buffer->size <= (buffer->svm || buffer->unified ? 32 << 20 : 2 << 20);
}

c2clError_t c2cl_zero_buffer(C2clDevice *device, const C2clBuffer *buffer) {
    if (buffer->host) {
        memset(buffer->host, 0, buffer->size);
        return c2clSuccess;
    }
    const char zeros[C2CL_PATTERN_SIZE] = {0};
    C2CL_TRY(C2CL_CALL(clEnqueueFillBuffer, device->service_queue, buffer->handle, zeros,
                       c2cl_pattern_width(0, buffer->size), buffer->offset, buffer->size, 0, NULL,
                       NULL));
    if (C2CL_CALL(clFinish, device->service_queue))
        return c2cl_poison(device, c2clErrorLaunchFailure);
    return c2clSuccess;
}
