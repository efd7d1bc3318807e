// Tagged pointers, for those whose address space is known only at run time. The top bits of a ulong
// give the space: 01 local, 10 private and 110 constant. A global address has no tag. It starts with
// 000, or with 111 on Intel's GPUs, which extend an address's sign.

//@ c2cl_is_global
#define c2cl_is_global(address) (((address) + (1UL << 61)) >> 62 == 0)

//@ c2cl_is_local
#define c2cl_is_local(address) ((address) >> 62 == 1)

//@ c2cl_is_private
#define c2cl_is_private(address) ((address) >> 62 == 2)

//@ c2cl_is_constant
#define c2cl_is_constant(address) ((address) >> 61 == 6)

//@ c2cl_own_address
#ifndef C2CL_OWN_ZERO // the runtime sets it where threads must not seem to share an address
#define C2CL_OWN_ZERO 0
#endif
#define c2cl_own_address(address) ((address) | C2CL_OWN_ZERO)

//@ c2cl_untag
#define c2cl_untag(address) c2cl_own_address((ulong)((long)((ulong)(address) << 3) >> 3))

//@ c2cl_untag_or_null_SPACE
static inline SPACE void *c2cl_untag_or_null_SPACE(ulong address) {
    return address ? (SPACE void *)c2cl_untag(address) : 0;
}

//@ c2cl_tag_local
#define c2cl_tag_local(pointer) (((ulong)(pointer) & ~(7UL << 61)) | 1UL << 62)

//@ c2cl_tag_private
#define c2cl_tag_private(pointer) (((ulong)(pointer) & ~(7UL << 61)) | 2UL << 62)

//@ c2cl_tag_constant
#define c2cl_tag_constant(pointer) (((ulong)(pointer) & ~(7UL << 61)) | 3UL << 62)

//@ c2cl_tag_or_null_SPACE
static inline ulong c2cl_tag_or_null_SPACE(SPACE const volatile void *pointer) {
    return pointer ? c2cl_tag_SPACE(pointer) : 0;
}

//@ c2cl_load_byte
static inline uchar c2cl_load_byte(ulong address) {
    if (c2cl_is_global(address)) return *(global uchar *)c2cl_own_address(address);
    if (c2cl_is_local(address)) return *(local uchar *)c2cl_untag(address);
    if (c2cl_is_private(address)) return *(private uchar *)c2cl_untag(address);
    return *(constant uchar *)c2cl_untag(address);
}
