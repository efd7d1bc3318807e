# Oclgrind sees every work-item at every barrier, in kernels whose CUDA threads are not.
command -v oclgrind >/dev/null || exit 77
for name in barriers syncwarp uneven_loops meetings; do
    folder=$SOURCE_DIR/tests/cases/warp/$name
    "$CUDA2CL" nvcc -std=c++17 "$folder/main.cu" -o "$name"
    oclgrind --log "$name.log" "./$name" | diff - "$folder/expected.txt"
    [ ! -s "$name.log" ] || fail "Oclgrind reports on $name: $(head -20 "$name.log")"
done
