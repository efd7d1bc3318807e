#!/bin/bash
# The cache of headers mends itself, and translation goes on where it has no room.
export CUDA2CL_CACHE_DIR=$PWD/cache
echo '__global__ void fill(int *v) { v[threadIdx.x] = 1; }' >k.cu
expect_status 0 "$CUDA2CL" check k.cu
cp -r cache/headers whole

headers=(cache/headers/*)
rm "${headers[0]}/cuda2cl/qualifiers.h"
echo '#error damaged' >"${headers[0]}/cuda2cl/device.h"
truncate -s 0 "${headers[0]}"/precompiled/*
expect_status 0 "$CUDA2CL" check k.cu
expect_status 0 "$CUDA2CL" check k.cu
diff -r whole cache/headers

entries=(cache/precompiled/*.pch)
dd if=/dev/zero of="${entries[0]}" bs=4096 seek=200 count=20 conv=notrunc status=none
cp "${entries[0]}" damaged
expect_status 0 "$CUDA2CL" check k.cu
entries=(cache/precompiled/*.pch)
[ ${#entries[@]} = 1 ] || fail "the cache has ${entries[*]}"
expect_status 1 cmp damaged "${entries[0]}"

# The oldest entry makes way, and a file that is none of ours stays.
touch -d 2001-01-01 cache/precompiled/{mine.pch,00000000000000{10..49}-0.pch}
touch -d 2000-01-01 cache/precompiled/0000000000000049-0.pch
expect_status 0 "$CUDA2CL" check k.cu -DNDEBUG
[ ! -e cache/precompiled/0000000000000049-0.pch ] || fail "the oldest entry stayed"
[ -e cache/precompiled/mine.pch ] || fail "a foreign file was removed"

# A limit on the size of files stands in for a full disk, which takes the right to mount.
rm -r cache
expect_status 0 bash -c 'ulimit -f 1500; exec "$@"' - "$CUDA2CL" check k.cu
expect_text "1 of 1 translate"
