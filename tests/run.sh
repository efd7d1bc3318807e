#!/bin/bash
# Usage: run.sh BUILD_DIR NAME COMMAND...
# Runs one test in an empty folder, which stays for inspection if the test fails. The test gets
# $CUDA2CL, $SOURCE_DIR, $BUILD_DIR and the functions below. Status 77 skips it.
set -eu
export BUILD_DIR=$1
SOURCE_DIR=$(cd "$(dirname "$0")/.." && pwd)
export SOURCE_DIR
export CUDA2CL_VALIDATE=1 # checks the IR after each pass
export CUDA2CL=$BUILD_DIR/bin/cuda2cl
export CUDA2CL_CACHE_DIR=$BUILD_DIR/test-cache POCL_CACHE_DIR=$BUILD_DIR/test-cache/pocl
export LSAN_OPTIONS=suppressions="'$SOURCE_DIR/tests/leaks.txt'":print_suppressions=0
# A sanitizer's report must not pass for the status of a finding.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# Most of a test's time goes to PoCL's compiler, and to ASan's records of what that allocates.
ASAN_OPTIONS+=:quarantine_size_mb=32:malloc_context_size=8:allocator_release_to_os_interval_ms=-1
# LLVM replaces a thread's signal stack, and Oclgrind preloads its library ahead of ASan's.
ASAN_OPTIONS+=:use_sigaltstack=0:verify_asan_link_order=0
# Up to GCC 13, the leak check misreads a library's thread-local block that lies 16 bytes into a page,
# and crashes. It still finds those blocks through the loader's allocations.
ASAN_OPTIONS+=:intercept_tls_get_addr=0
# PoCL compiles a kernel again for each block size, which matters only where threads meet.
[[ $2 =~ warp|barrier|differential/kernels|cases/core ]] || export POCL_WORK_GROUP_SPECIALIZATION=0

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_status STATUS COMMAND...: both of its streams are left in the file `out`.
expect_status() {
    local status=0
    "${@:2}" >out 2>&1 || status=$?
    [ "$status" = "$1" ] || fail "status $status, not $1, from: ${*:2}"$'\n'"$(cat out)"
}

# expect_text TEXT [FILE] and expect_no_text TEXT [FILE] look in `out` by default.
expect_text() {
    grep -qF -- "$1" "${2:-out}" || fail "no '$1' in ${2:-out}:"$'\n'"$(cat "${2:-out}")"
}
expect_no_text() {
    [ -f "${2:-out}" ] || fail "no file ${2:-out}"
    ! grep -F -- "$1" "${2:-out}" || fail "'$1' in ${2:-out}"
}
# Mesa's driver for the CPU has a small GPU's limits: no doubles, and 32 KiB of local memory.
# It gets one thread, since on a busy machine a block that waits for a lock would run out of rounds.
on_rusticl() { OCL_ICD_VENDORS=libRusticlOpenCL.so.1 RUSTICL_ENABLE=llvmpipe LP_NUM_THREADS=1 CUDA2CL_DEVICE=rusticl "$@"; }
export -f on_rusticl fail expect_status expect_text expect_no_text

scratch=$BUILD_DIR/test-scratch/$2
rm -rf "$scratch"
mkdir -p "$scratch" "$POCL_CACHE_DIR"
# Mesa's drivers are loaded only where a test asks for them. Intel's, which scripts/matrix installs for
# its compiler, does not load under the sanitizers.
if [ -z "${OCL_ICD_VENDORS:-}" ] && [ -e /etc/OpenCL/vendors/rusticl.icd ]; then
    export OCL_ICD_VENDORS=$scratch.drivers/
    mkdir -p "$OCL_ICD_VENDORS"
    find /etc/OpenCL/vendors -name '*.icd' ! -name mesa.icd ! -name rusticl.icd ! -name intel.icd \
        -exec cp -t "$OCL_ICD_VENDORS" {} +
fi
(cd "$scratch" && "${@:3}")
rm -rf "$scratch" "$scratch.drivers"
