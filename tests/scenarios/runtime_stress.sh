# Eight threads use the runtime at once: right results, flat memory, and no race.
# CALLS=100000 gives the long form.
cp "$SOURCE_DIR/tests/inputs/runtime/stress.cu" .
"$CUDA2CL" nvcc stress.cu -o program
expect_status 0 ./program "${CALLS:-10000}"
expect_text "failures=0"
cat out
[ "$(sed -n 's/growth in KiB: //p' out)" -lt 256 ] || fail "the heap keeps growing"

"$CUDA2CL" translate stress.cu -o port
sanitize="-fsanitize=thread -g1"
cmake -S port -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$sanitize" \
    -DCMAKE_CXX_FLAGS="$sanitize" >/dev/null
cmake --build build >/dev/null
# The driver is not instrumented, so what it does cannot be judged.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1
expect_status 0 setarch -R "$(find build -type f -name stress)" "${CALLS:-2000}"
expect_text "failures=0"
