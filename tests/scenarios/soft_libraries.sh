# VkFFT and CLBlast need doubles in hardware, so our own kernels take their place on a device without.
for name in cufft/tests/transforms:transform_by_factor cublas/tests/structured:multiply_structured; do
    case=$SOURCE_DIR/libs/${name%:*}
    arguments=(main.cu)
    [ ! -f "$case/args" ] || read -ra arguments <"$case/args"
    (cd "$case" && "$CUDA2CL" nvcc -std=c++17 "${arguments[@]}" -o "$OLDPWD/program")
    CUDA2CL_SOFT_DOUBLES=1 CUDA2CL_LOG=1 ./program 2>log | diff - "$case/expected.txt"
    grep -q "${name#*:}.*software doubles" log || fail "${name#*:} did not run"
done
