#!/bin/bash
# Bad input gets a message that names the file, and nothing is lost.
mkdir tree
echo '__global__ void fill(int *v) { *v = 1; }' >tree/good.cu
head -c 30 tree/good.cu >tree/truncated.cu
head -c 4000 "$CUDA2CL" >tree/binary.cu
echo '#include "absent.h"' >tree/missing.cu
echo '#include "recursive.cu"' >tree/recursive.cu
ln -s loop.cu tree/loop.cu
python3 -c 'print("int deeper = " + "~" * 900000 + "1;")' >tree/deeper.cu
python3 -c 'print("__global__ void k(int *v, int a) { *v = a" + " + a" * 200000 + "; }")' >tree/long.cu
truncate -s 200M tree/huge.cu
mkfifo tree/pipe.cu
ln -s . tree/self
ln -s .. tree/parent
python3 -c 'print("__global__ void k(int *v) { *v = " + "(" * 9000 + "1" + ")" * 9000 + "; }")' >tree/deep.cu
expect_status 1 "$CUDA2CL" translate tree -o port
for name in truncated binary missing recursive loop deep deeper long huge pipe; do
    grep -qE "^tree/$name.cu:[0-9]+:[0-9]+: error: " out || fail "no error for $name.cu: $(cat out)"
done
expect_text "Translated 1 of 11"
expect_text "nested more than 2000 levels"
expect_text "larger than 128 MiB"
expect_text "kernel void fill" port/good.cu.cl
rm tree/huge.cu

# A pipe given as an output stays a pipe.
mkfifo pipe
cat pipe >dependencies &
expect_status 0 "$CUDA2CL" nvcc -M tree/good.cu -MF pipe
wait
expect_text "good.o: tree/good.cu" dependencies

# The output never replaces the input.
cp tree/good.cu .
expect_status 2 "$CUDA2CL" translate tree -o tree
expect_status 2 "$CUDA2CL" translate good.cu -o .
mkdir tree/notes && echo mine >tree/notes/CMakeLists.txt
expect_status 2 "$CUDA2CL" translate tree -o tree/notes --force
expect_text "'tree/notes' is part of the input"
expect_status 2 "$CUDA2CL" translate good.cu -o tree/notes
expect_text mine tree/notes/CMakeLists.txt

# A write that fails half way, as on a full disk, leaves whole files and a port that can be updated.
expect_status 0 "$CUDA2CL" translate good.cu -o full
cp full/good.cu.cl before.cl
printf '__global__ void fill(int *v) { *v = 2; }\n// %0400000d\n' 0 >good.cu
expect_status 2 bash -c 'trap "" XFSZ; ulimit -f 300; exec "$@"' - "$CUDA2CL" translate good.cu -o full
expect_text "cannot write 'full/good.cu.cpp'"
cmp before.cl full/good.cu.cl
[ -z "$(find full -name '*.tmp')" ] || fail "a draft was left behind"
echo '__global__ void fill(int *v) { *v = 3; }' >good.cu
expect_status 0 "$CUDA2CL" translate good.cu -o full

# An interrupt removes the temporary files.
mkdir temporary
printf '#!/bin/bash\nkill -TERM %s\n' "\$PPID" >interrupter && chmod +x interrupter
TMPDIR=$PWD/temporary expect_status 143 "$CUDA2CL" nvcc -ccbin ./interrupter -c good.cu
rmdir temporary

CUDA2CL_CACHE_DIR=$PWD/good.cu/cache expect_status 0 "$CUDA2CL" check good.cu

echo '{"version": 1, "files": {"../good.cu": "0"}, "replacing": {}}' >full/cuda2cl/manifest.json
expect_status 2 "$CUDA2CL" translate good.cu -o full
expect_text "manifest.json: the manifest is damaged"
expect_status 0 "$CUDA2CL" translate good.cu -o full --force

for text in '[{"directory": ' '{"version": 2}' '[{"file": 1}]' '{"version": 1, "flags": "-O"}'; do
    echo "$text" >damaged.json
    for option in -p --baseline --config --rules; do
        expect_status 2 "$CUDA2CL" check good.cu $option damaged.json
        expect_text damaged.json
    done
done

expect_status 2 "$CUDA2CL"
expect_status 2 "$CUDA2CL" transmute
expect_status 2 "$CUDA2CL" check absent.cu
expect_status 2 "$CUDA2CL" check good.cu --fromat json
expect_status 2 "$CUDA2CL" translate good.cu
