// malloc and free in kernels. The heap is a row of 32-byte units with one bit each, and a block is
// claimed by setting its bits, so nothing ever waits for a lock and free neighbours merge by
// themselves. Its 32-bit words are: the number of units, the word at which they start, where the
// next search begins, and from the fourth on the bits. A block's first 16 bytes hold its length.

//@ c2cl_heap_mask
// The bits that the units from `first` up to `end` have in the word of `first`.
static uint c2cl_heap_mask(uint first, uint end) {
    uint count = min(end - first, 32 - first % 32);
    return UINT_MAX >> (32 - count) << first % 32;
}

//@ c2cl_heap_release
static void c2cl_heap_release(global uint *bits, uint first, uint end) {
    for (uint unit = first; unit < end; unit = (unit | 31) + 1)
        atomic_and(bits + unit / 32, ~c2cl_heap_mask(unit, end));
}

//@ c2cl_heap_claim
// Claims the units from `first` up to `end` and returns `first`, or returns where to try next.
static uint c2cl_heap_claim(global uint *bits, uint first, uint end) {
    for (uint unit = first; unit < end; unit = (unit | 31) + 1) {
        uint mask = c2cl_heap_mask(unit, end);
        uint seen = 0, expected;
        do {
            expected = seen;
            seen = atomic_cmpxchg(bits + unit / 32, expected, expected | mask);
        } while (seen != expected && !(seen & mask));
        if (seen & mask) {
            c2cl_heap_release(bits, first, unit);
            uint taken = 31 - clz(seen & mask);
            while (taken < 31 && (seen >> (taken + 1) & 1))
                taken++;
            return unit / 32 * 32 + taken + 1;
        }
    }
    return first;
}

//@ c2cl_heap_allocate
static global void *c2cl_heap_allocate(ulong size, global ulong *heap) {
    global uint *words = (global uint *)heap;
    uint units = words[0];
    if (size >= (ulong)units * 32)
        return 0;
    uint length = (uint)((size + 16 + 31) / 32);
    // Each caller starts at a place of its own, and goes through the whole heap after that.
    uint first = atomic_add(words + 2, length) % units;
    for (int pass = 0; pass < 2; pass++, first = 0) {
        while (first + length <= units) {
            uint next = c2cl_heap_claim(words + 3, first, first + length);
            if (next == first) {
                global uint *block = words + words[1] + (ulong)first * 8;
                *(volatile global uint *)block = length;
                return block + 4;
            }
            first = next;
        }
    }
    return 0;
}

//@ c2cl_heap_free
static void c2cl_heap_free(global void *pointer, global ulong *heap) {
    if (!pointer)
        return;
    global uint *words = (global uint *)heap;
    global uint *block = (global uint *)pointer - 4;
    uint first = (uint)((block - (words + words[1])) / 8);
    uint length = *(volatile global uint *)block;
    // Earlier writes to the block must not land after those of its next owner.
#ifdef C2CL_NVIDIA
    __asm__ volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
    c2cl_heap_release(words + 3, first, first + length);
}
