# Live comparisons, references, packs and bench, on a program whose right results are not the same
# bytes every time. With no GPU here, its port also plays the CUDA program, and nvcc only copies it.
cp "$SOURCE_DIR/tests/inputs/verify/awkward.cu" .
mkdir data
echo 1.5 >"data/start value.txt"
echo 2 >scale.txt
expect_status 0 "$CUDA2CL" nvcc awkward.cu -o awkward
cat >nvcc <<SCRIPT
#!/bin/bash
[ -f "\${@: -3:1}" ] && cp "$PWD/awkward" "\${@: -1}"
SCRIPT
printf '#!/bin/sh\nFAULT=%s exec "%s/awkward" "$@"\n' "\$PORT_FAULT" "$PWD" >port
chmod +x nvcc port
cuda=(--nvcc "$PWD/nvcc" --capture-library unused)
files=(--output sums.txt --output scaled.bin:f)
arguments=(-- "data/start value.txt")
# Atomics decide this buffer's order. Two runs on a CPU often agree on it, which hides that it varies.
unordered=(--unordered-data select_large:kept)

expect_status 0 "$CUDA2CL" verify awkward.cu "${cuda[@]}" --port-exe port "${files[@]}" --runs 1 \
    --max-slowdown 1e6 "${unordered[@]}" "${arguments[@]}" <scale.txt
expect_text "The port is bound by"
expect_no_text "different devices"
[ ! -e sums.txt ] || fail "a run wrote outside its scratch folder"

# With one thread, PoCL keeps an order. Another one is a mismatch until it is declared.
reordered() {
    POCL_MAX_PTHREAD_COUNT=1 PORT_FAULT=order expect_status "$1" "$CUDA2CL" verify --cuda-exe awkward \
        --port-exe port --capture-library unused --runs 0 "${@:2}" "${arguments[@]}" <scale.txt
}
reordered 1
expect_text "argument kept of select_large has the right elements in another order"
reordered 0 "${unordered[@]}"

# The reference was recorded on an NVIDIA GPU.
against() {
    PORT_FAULT=$2 expect_status "$1" "$CUDA2CL" verify awkward.cu --port-exe port --runs 0 \
        --against "$SOURCE_DIR/tests/inputs/verify/version1/awkward.c2cl" --stdin scale.txt "${files[@]}" \
        "${unordered[@]}" "${@:3}" "${arguments[@]}"
}
against 0 "none, but reversed"
expect_no_text "set aside"
against 1 pointer
expect_text "first cause: argument nodes of chain, after launch 1: element 2 (pointer at byte 8)"
against 1 member
expect_text "first cause: argument view+0 of rescale, after launch 1: element 77 (float"
against 1 kept
expect_text "first cause: argument kept of select_large"
against 1 sum
expect_text "first cause: argument total of select_large"
against 1 thread
expect_text "first cause: argument part of fill"
against 1 text
expect_text "first cause: line 1 of sums.txt differs"
against 1 binary
expect_text "first cause: scaled.bin: element 5 (float)"
against 0 kept --ignore-data select_large:kept
expect_text "set aside the copy of 8192 bytes to the host: --ignore-data names it"
against 1 "" --runs 1 --max-slowdown 1e-6
expect_text "awkward: SLOW"

# A pack needs nothing from the folder that it was made in.
expect_status 0 "$CUDA2CL" verify awkward.cu --port-exe awkward "${files[@]}" --pack "a pack" \
    "${unordered[@]}" "${arguments[@]}" <scale.txt
mkdir hidden
mv awkward.cu data hidden
expect_status 0 "a pack/compare" "${cuda[@]}" --runs 0 --html pack.html
expect_text "__global__ void chain" pack.html
expect_status 0 "a pack/compare" "${cuda[@]}" --runs 0 --record new.c2cl
mv hidden/* .
expect_status 0 "$CUDA2CL" verify --port-exe port --runs 0 --against new.c2cl \
    "${unordered[@]}" "${arguments[@]}" <scale.txt
echo 1.25 >"data/start value.txt"
expect_status 2 "$CUDA2CL" verify --port-exe port --against new.c2cl "${arguments[@]}" <scale.txt
expect_text "recorded with other input files"

# bench counts only the programs that match.
cat >programs.txt <<LIST
--name right --cuda-exe awkward --port-exe awkward --stdin scale.txt -- 'data/start value.txt'
--name wrong --cuda-exe awkward --port-exe port --stdin scale.txt -- 'data/start value.txt'
LIST
PORT_FAULT=text expect_status 1 "$CUDA2CL" bench --list programs.txt "${cuda[@]}" --runs 1 \
    --output sums.txt --check output --measure kernels,program --json bench.json
expect_text "1 of 2 programs match and are counted"
expect_text "MISMATCH, not counted: line 1 of sums.txt differs"
python3 - <<'PYTHON'
import json

summary = json.load(open("bench.json"))["summary"]
assert summary["kernels"]["worst_program"] == "right" and summary["program"]["programs"] == 1
assert summary["cold"] is None
PYTHON
PORT_FAULT=text expect_status 1 "$CUDA2CL" bench --list programs.txt "${cuda[@]}" --runs 1 \
    --output sums.txt --check output --measure program
expect_text "1 of 2 programs match and are counted"
