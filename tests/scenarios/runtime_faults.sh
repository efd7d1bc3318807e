# Each OpenCL call fails in turn: the program gets an error code or the right result.
# FAULTS=all fails every call, not only the first from each place.
inputs=$SOURCE_DIR/tests/inputs/runtime
wrapped=$(sed -n 's/^WRAP([a-z]*, \(cl[A-Za-z]*\),.*/\1/p' "$inputs/faults.cpp")
flags=()
for name in $wrapped; do flags+=(-Xlinker "--wrap=$name"); done
"$CUDA2CL" nvcc "$inputs/workload.cu" "$inputs/faults.cpp" "${flags[@]}" -o program

# These cannot report a failure, or are looked up by name.
unwrapped="clSVMFree clGetExtensionFunctionAddressForPlatform"
for name in $(nm -u program | grep -oE '\bcl[A-Z][A-Za-z]+'); do
    grep -qw "$name" <<<"$wrapped $unwrapped" || fail "faults.cpp does not wrap $name"
done

export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 # the program stops at its first error
expect_status 0 env -u FAULTS ./program
expect_text right
FAULTS=${FAULTS:-sites} expect_status 0 ./program
[ "$(tail -n 1 out)" = right ] || fail "the run without a failure went wrong"
[ "$(grep -c 'error cudaError' out)" -ge 40 ] || fail "too few failures were reported"
echo "$(grep -c 'fails: ' out) calls failed in turn"
