# Each example's port matches its reference, and the one of version 1 that release 0.1.0 recorded.
# All come from an NVIDIA GPU.
for folder in "$SOURCE_DIR"/examples/*/; do
    [ -f "$folder/reference.c2cl" ] || continue
    name=$(basename "$folder")
    expect_status 0 "$CUDA2CL" nvcc "$folder/main.cu" -o "$name"
    expect_status 0 "$CUDA2CL" verify --port-exe "$name" --against "$folder/reference.c2cl" \
        --runs 0 --json "$name.json"
    expect_text "$name: MATCH"
done
for name in saxpy matmul reduction pipeline blur templates; do
    expect_status 0 "$CUDA2CL" verify --port-exe "$name" --runs 0 \
        --against "$SOURCE_DIR/tests/inputs/verify/version1/$name.c2cl"
done

python3 - <<'PYTHON'
import json

for name in "saxpy matmul reduction pipeline blur templates".split():
    report = json.load(open(name + ".json"))
    assert report["cuda_device"].startswith("NVIDIA"), name
    for check in "output lines", "launch buffers", "copies back":
        assert report["checks"][check]["compared"] > 0, (name, check)
    for check in "launch buffers", "copies back":
        assert report["checks"][check]["set_aside"] == 0, (name, check)
assert "took" in json.load(open("pipeline.json"))["notes"][0]
PYTHON

# A reference that does not fit is refused before anything is built.
saxpy=$SOURCE_DIR/examples/saxpy
refused() {
    expect_status 2 "$CUDA2CL" verify "$saxpy/main.cu" --against "${@:2}"
    expect_text "$1"
}
refused "recorded with no arguments, but this call has the arguments \`7\`" \
    "$saxpy/reference.c2cl" -- 7
refused "other standard input" "$saxpy/reference.c2cl" --stdin "$saxpy/main.cu"
refused "recorded without --output out.txt" "$saxpy/reference.c2cl" --output out.txt
refused "No such file" absent.c2cl
refused "it is not a reference" "$saxpy/main.cu"
head -c 9000 "$saxpy/reference.c2cl" >short.c2cl
refused "damaged or cut short" short.c2cl
sed 's/NVIDIA/AIDIVN/' "$saxpy/reference.c2cl" >edited.c2cl
refused "its checksum is wrong" edited.c2cl
sed 's/$/\r/' "$saxpy/reference.c2cl" >crlf.c2cl
refused "its line ends were converted" crlf.c2cl
sed '1s/reference 2/reference 9/' "$saxpy/reference.c2cl" >later.c2cl
refused "it has version 9" later.c2cl

expect_status 1 "$CUDA2CL" verify "$saxpy/main.cu" -O0 --runs 0 \
    --against "$SOURCE_DIR/examples/blur/reference.c2cl"
expect_text "launch 1 of blur is missing"

# Oclgrind's findings are at the lines of the CUDA file.
sed 's/i < n) {/i <= n) {/; s|n / 256|n / 256 + 1|' "$saxpy/main.cu" >"past end.cu"
expect_status 1 "$CUDA2CL" verify "past end.cu" -O0 --sanitize
expect_text "past end.cu:7: error: Invalid write of size 4 at global memory in saxpy"
expect_text "Global(1024,0,0)"
expect_status 0 "$CUDA2CL" verify "$SOURCE_DIR/examples/reduction/main.cu" -O0 --sanitize -- 200
expect_text "reduction: CLEAN"
