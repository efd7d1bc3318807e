// Memory that graphs allocate. It gets its buffer with its node, so that its address is the same in
// every launch. Running the nodes only decides whether it outlives the graphs.
#include "runtime/graphs/graphs.h"
#include "runtime/trace/trace_writer.h"

c2clError_t c2cl_allocating_work(C2clDevice *device, size_t size, C2clWork *work) {
    work->type = c2clGraphNodeTypeMemAlloc;
    // A graph may run in any stream, so its memory must be idle.
    C2CL_TRY(c2cl_allocate_on_device(device, size, NULL, false, &work->allocation));
    work->allocation->is_from_graph = true;
    c2cl_trace_unpaired(work->allocation->start);
    c2cl_retain_for_graph(work->allocation);
    c2cl_set_freed(work->allocation, true);
    return c2clSuccess;
}

c2clError_t c2cl_freeing_work(const void *pointer, C2clWork *work) {
    size_t offset;
    C2clAllocation *allocation = c2cl_find_allocation(pointer, &offset);
    if (!allocation || offset || !allocation->is_from_graph)
        return c2clErrorInvalidValue;
    *work = (C2clWork){c2clGraphNodeTypeMemFree, .allocation = allocation};
    return c2clSuccess;
}

c2clError_t c2clGraphAddMemAllocNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                     const c2clGraphNode_t *after, size_t count,
                                     c2clMemAllocNodeParams *memory) {
    C2clDevice *device;
    C2clWork work;
    C2CL_EXPECT(memory && memory->bytesize &&
                memory->poolProps.allocType == c2clMemAllocationTypePinned &&
                memory->poolProps.location.type == c2clMemLocationTypeDevice);
    C2CL_REQUIRE(c2cl_device_at(memory->poolProps.location.id, &device));
    C2CL_REQUIRE(c2cl_open_device(device));
    C2CL_REQUIRE(c2cl_allocating_work(device, memory->bytesize, &work));
    c2clError_t error = c2cl_add_node(graph, after, count, work, node);
    memory->dptr = error ? NULL : (void *)work.allocation->start;
    c2cl_release_for_graph(work.allocation);
    return c2cl_record(error);
}

c2clError_t c2clGraphAddMemFreeNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                    const c2clGraphNode_t *after, size_t count, void *pointer) {
    C2clWork work;
    C2CL_REQUIRE(c2cl_freeing_work(pointer, &work));
    return c2cl_record(c2cl_add_node(graph, after, count, work, node));
}

// All that graphs reserve counts as used, since no two of their allocations share a buffer.
c2clError_t c2clDeviceGetGraphMemAttribute(int device, c2clGraphMemAttributeType attribute,
                                           void *value) {
    C2clDevice *found;
    C2CL_EXPECT(value && (attribute == c2clGraphMemAttrUsedMemCurrent ||
                          attribute == c2clGraphMemAttrReservedMemCurrent));
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    *(uint64_t *)value = c2cl_graph_memory_size(found);
    return c2clSuccess;
}

c2clError_t c2clDeviceGraphMemTrim(int device) {
    C2clDevice *found;
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    c2cl_pool_trim(found, 0);
    return c2clSuccess;
}
