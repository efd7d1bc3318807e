// CUDA's functions that take a device variable by its symbol.
#include "runtime/modules/modules.h"

static c2clError_t find_symbol(const void *symbol, void **pointer, size_t *size) {
    C2clDevice *device;
    C2CL_TRY(c2cl_current_device(&device));
    return c2cl_find_symbol(device, symbol, pointer, size);
}

c2clError_t c2clGetSymbolAddress(void **pointer, const void *symbol) {
    size_t size;
    C2CL_EXPECT(pointer);
    return c2cl_record(find_symbol(symbol, pointer, &size));
}

c2clError_t c2clGetSymbolSize(size_t *size, const void *symbol) {
    void *pointer;
    C2CL_EXPECT(size);
    return c2cl_record(find_symbol(symbol, &pointer, size));
}

typedef struct {
    const void *symbol, *other;
    size_t size, offset;
    c2clMemcpyKind kind;
} SymbolCopy;

// `direction` is that of the copy if the other side is on the host.
static c2clError_t copy_symbol(SymbolCopy copy, c2clMemcpyKind direction, c2clStream_t stream,
                               bool is_async) {
    void *start;
    size_t size;
    C2CL_REQUIRE(find_symbol(copy.symbol, &start, &size));
    C2CL_EXPECT(copy.offset <= size && copy.size <= size - copy.offset);
    if (copy.kind != direction && copy.kind != c2clMemcpyDeviceToDevice &&
        copy.kind != c2clMemcpyDefault)
        return c2cl_record(c2clErrorInvalidMemcpyDirection);
    char *inside = (char *)start + copy.offset;
    C2clCopy box = direction == c2clMemcpyHostToDevice
                       ? c2cl_describe_copy(inside, copy.other, copy.size, copy.kind)
                       : c2cl_describe_copy((void *)copy.other, inside, copy.size, copy.kind);
    return c2cl_record(c2cl_copy(&box, stream, is_async));
}

c2clError_t c2clMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               c2clMemcpyKind kind) {
    return copy_symbol((SymbolCopy){symbol, from, size, offset, kind}, c2clMemcpyHostToDevice, NULL,
                       false);
}

c2clError_t c2clMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 c2clMemcpyKind kind) {
    return copy_symbol((SymbolCopy){symbol, to, size, offset, kind}, c2clMemcpyDeviceToHost, NULL,
                       false);
}

c2clError_t c2clMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, c2clMemcpyKind kind, c2clStream_t stream) {
    return copy_symbol((SymbolCopy){symbol, from, size, offset, kind}, c2clMemcpyHostToDevice,
                       stream, true);
}

c2clError_t c2clMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      c2clMemcpyKind kind, c2clStream_t stream) {
    return copy_symbol((SymbolCopy){symbol, to, size, offset, kind}, c2clMemcpyDeviceToHost, stream,
                       true);
}

C2CL_PER_THREAD(c2clMemcpyToSymbol, const void *, const void *, size_t, size_t, c2clMemcpyKind)
C2CL_PER_THREAD(c2clMemcpyFromSymbol, void *, const void *, size_t, size_t, c2clMemcpyKind)
C2CL_PER_THREAD(c2clMemcpyToSymbolAsync, const void *, const void *, size_t, size_t, c2clMemcpyKind,
                c2clStream_t)
C2CL_PER_THREAD(c2clMemcpyFromSymbolAsync, void *, const void *, size_t, size_t, c2clMemcpyKind,
                c2clStream_t)
