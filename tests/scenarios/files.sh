#!/bin/bash
# No command writes or removes anything outside its output, or replaces an input.
mkdir -p src/data src/private outside
printf '#include "size.txt"\n__global__ void fill(int *v) { *v = SIZE; }\n' >src/main.cu
echo '#define SIZE 4' >src/size.txt
echo "// data" | tee src/data/a.bin src/private/notes src/key.pem >src/go.sh
echo precious >outside/file
chmod 600 src/key.pem src/main.cu
chmod 755 src/go.sh
chmod 700 src/private
truncate -s 300M src/large.bin

# Copies keep their permissions, and take no memory of their size.
python3 - "$CUDA2CL" translate src -o port <<'END'
import resource, subprocess, sys
subprocess.run([*sys.argv[1:], "--exclude", "large.bin"], check=True)
before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
subprocess.run(sys.argv[1:], check=True)
assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < max(before + 50_000, 290_000)
END
cmp src/large.bin port/large.bin
rm src/large.bin
modes() { stat -c %a port/{key.pem,go.sh,main.cu.cl,private} | xargs; }
[ "$(modes)" = "600 755 600 700" ] || fail "the port has the modes $(modes)"
chmod 700 src/go.sh
expect_status 0 "$CUDA2CL" translate src -o port
[ "$(modes)" = "600 700 600 700" ] || fail "the port has the modes $(modes)"
cp -r src pristine

# A link in the port is followed neither to remove nor to write.
rm -r port/data
ln -s ../src/data port/data
expect_status 0 "$CUDA2CL" translate src -o port
expect_status 0 "$CUDA2CL" translate src -o port --exclude data
ln -sfn ../outside port/data
expect_status 2 "$CUDA2CL" translate src -o port --force
expect_text "'port/data' is a link"
rm port/data
ln -sf ../outside/file port/key.pem
ln -f outside/file port/go.sh
expect_status 2 "$CUDA2CL" translate src -o port
expect_status 0 "$CUDA2CL" translate src -o port --force
[ "$(stat -c %a outside/file)" != 700 ] || fail "a mode was set through a hard link"
mkdir linked headers
ln -s ../outside linked/cuda2cl
ln -s ../outside headers/cuda2cl
expect_status 2 "$CUDA2CL" translate src -o linked --force
expect_status 2 "$CUDA2CL" headers headers

# A stale file that has become an input stays.
echo '#include <a.bin>' >other.cu
expect_status 0 "$CUDA2CL" translate other.cu -Iport/data -o port
[ -f port/data/a.bin ] || fail "an input was removed"

# An output that is a link is replaced.
for command in "check src -o" "check src --write-baseline" "nvcc -E src/main.cu -o" \
    "nvcc -M src/main.cu -MF" "nvcc -xc -M src/size.txt -MF" "nvcc -c src/main.cu -o"; do
    read -ra words <<<"$command"
    ln -sf outside/file link
    expect_status 0 "$CUDA2CL" "${words[@]}" link
done
[ "$(ls outside) $(cat outside/file)" = "file precious" ] || fail "something was written outside"

# No report or object replaces an input, under any of its names.
echo '{"version": 1}' >config.json
echo '{"version": 1, "findings": {}}' >baseline.json
echo '[]' >database.json
echo 'version 1' >my.rules
echo '-DA' >flags.txt
ln src/size.txt hard
for input in src/size.txt hard config.json baseline.json database.json my.rules flags.txt; do
    expect_status 2 "$CUDA2CL" check src --config config.json --baseline baseline.json \
        --rules my.rules --options-file flags.txt -o "$input" \
        "$([ "$input" = database.json ] && echo -p=database.json)"
    expect_text "is both an input and the output"
done
expect_status 2 "$CUDA2CL" check src -o same.json --write-baseline same.json
expect_status 2 "$CUDA2CL" nvcc -c src/main.cu -o src/size.txt
expect_status 2 "$CUDA2CL" nvcc -E src/main.cu -o hard
expect_status 2 "$CUDA2CL" nvcc -M src/main.cu -MF src/size.txt
expect_status 2 "$CUDA2CL" nvcc -c src/main.cu -MD -MF src/main.cu
expect_status 2 "$CUDA2CL" nvcc -c -o other.cu src/main.cu
diff -r pristine src
touch empty.o
mkfifo pipe
expect_status 0 "$CUDA2CL" nvcc -lib empty.o -o pipe -arbin true
[ -p pipe ] || fail "a pipe was removed"
