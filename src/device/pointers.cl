// Tagged pointers, for those whose address space is known only at run time. The top two bits of a
// ulong give the space: 0 global, 1 local, 2 private, 3 constant.

//@ c2cl_is_global
#define c2cl_is_global(address) ((address) >> 62 == 0)

//@ c2cl_is_local
#define c2cl_is_local(address) ((address) >> 62 == 1)

//@ c2cl_is_private
#define c2cl_is_private(address) ((address) >> 62 == 2)

//@ c2cl_is_constant
#define c2cl_is_constant(address) ((address) >> 62 == 3)

//@ c2cl_untag
#define c2cl_untag(address) ((address) & ~(3UL << 62))

//@ c2cl_tag_local
#define c2cl_tag_local(pointer) (c2cl_untag((ulong)(pointer)) | 1UL << 62)

//@ c2cl_tag_private
#define c2cl_tag_private(pointer) (c2cl_untag((ulong)(pointer)) | 2UL << 62)

//@ c2cl_tag_constant
#define c2cl_tag_constant(pointer) (c2cl_untag((ulong)(pointer)) | 3UL << 62)

//@ c2cl_tag_or_null_SPACE
static inline ulong c2cl_tag_or_null_SPACE(SPACE const volatile void *pointer) {
    return pointer ? c2cl_tag_SPACE(pointer) : 0;
}

//@ c2cl_load_byte
static inline uchar c2cl_load_byte(ulong address) {
    if (c2cl_is_global(address)) return *(global uchar *)address;
    if (c2cl_is_local(address)) return *(local uchar *)c2cl_untag(address);
    if (c2cl_is_private(address)) return *(private uchar *)c2cl_untag(address);
    return *(constant uchar *)c2cl_untag(address);
}
