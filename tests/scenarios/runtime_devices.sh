# Choosing devices, using two of them, and having none.
"$CUDA2CL" nvcc "$SOURCE_DIR/tests/inputs/runtime/devices.cu" -o program
export POCL_DEVICES="pthread pthread"

CUDA2CL_DEVICE=portable expect_status 0 ./program
expect_text "count=2"
expect_text "status=0 first=103 last=196"
expect_text "foreign memory: cudaErrorIllegalAddress"
expect_text "peer access: cudaErrorPeerAccessUnsupported"

CUDA2CL_DEVICE=1 expect_status 0 ./program
expect_text "count=1"

CUDA2CL_DEVICE="no such card" expect_status 0 ./program
expect_text "matches no device"
expect_text "cudaErrorNoDevice, count=0, malloc=100"

# NVIDIA's driver is found even without an ICD file, so it has to be hidden as well.
mkdir empty
CUDA_VISIBLE_DEVICES='' OCL_ICD_FILENAMES='' OCL_ICD_VENDORS=$PWD/empty expect_status 0 ./program
expect_text "pocl-opencl-icd"
expect_text "cudaErrorNoDevice"

# Oclgrind has to be driven from one thread, and shares neither memory nor atomics with the host.
"$CUDA2CL" nvcc "$SOURCE_DIR/tests/cases/runtime/system_atomics/main.cu" -o atomics
CUDA2CL_DEVICE='' expect_status 0 oclgrind ./atomics
expect_text "main.cu:6: Oclgrind Simulator shares no atomics with the host"
expect_text 10512

# Other spellings of the system's scope are marked for the same treatment.
expect_status 0 "$CUDA2CL" translate "$SOURCE_DIR/tests/inputs/runtime/scopes.cu" -o scopes
marked=$(awk -F'"' '/^    \{"/ { name = $2 } /C2CL_SYSTEM_ATOMICS/ { print name }' scopes/cuda2cl/modules/scopes.cu.c | xargs)
[ "$marked" = "system_named system_default system_swap system_ptx" ] || fail "marked: $marked"
