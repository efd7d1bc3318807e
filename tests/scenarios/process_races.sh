# Four threads load, use and unload libraries at once, under ThreadSanitizer. Half of those have no
# graphs or textures in their copy of the runtime, as in a port.
inputs=$SOURCE_DIR/tests/inputs/process
flags=(-fsanitize=thread -g1 -fPIC)
core=() optional=()
for folder in "$SOURCE_DIR"/src/runtime/*/; do
    name=$(basename "$folder")
    find "$folder" -name '*.c' -printf '#include "%p"\n' >"$name.c"
    cc "${flags[@]}" -D_GNU_SOURCE -I"$SOURCE_DIR/src" -I"$SOURCE_DIR/include" -c "$name.c"
    if [[ $name =~ driver|graphs|textures ]]; then optional+=("$name.o"); else core+=("$name.o"); fi
done

compile() {
    "$CUDA2CL" nvcc -w -c -Xcompiler -fPIC,-fsanitize=thread,-g1 "$inputs/plugin.cu" "$@"
}
compile -DVALUE=1 -DRUN=run_one -o one.o
compile -DVALUE=2 -DRUN=run_two -DALL_PARTS -o two.o
c++ "${flags[@]}" -shared -Wl,--no-undefined one.o "${core[@]}" -lOpenCL -o libone.so
c++ "${flags[@]}" -shared two.o "${core[@]}" "${optional[@]}" -lOpenCL -o libtwo.so
c++ "${flags[@]}" "$inputs/loader.cpp" -o loader -ldl -pthread
for i in 0 2; do
    cp libone.so "libthread$i.so"
    cp libtwo.so "libthread$((i + 1)).so"
done

# The driver is not instrumented, so what it does cannot be judged.
export TSAN_OPTIONS=ignore_noninstrumented_modules=1
expect_status 0 setarch -R ./loader share
expect_status 0 setarch -R ./loader race "${ROUNDS:-10}"
expect_text "done"
