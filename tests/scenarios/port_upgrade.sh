#!/bin/bash
# A port with a manifest of version 1 is translated again. The stored one is what release 0.1.0 wrote,
# with only five of its runtime's files.
cp -r "$SOURCE_DIR"/tests/inputs/first_port/* .
for copy in clean patched; do cp -r port $copy; done

expect_status 0 "$CUDA2CL" translate src -o clean
expect_status 0 "$CUDA2CL" translate src -o fresh
diff -r clean fresh

# Hand edits stay, with the files that must fit them, and all else is new.
sed -i 's/\*= 2/*= 3/' port/main.cu.cl
echo 'target_sources(main PRIVATE extra.cpp)' >>port/CMakeLists.txt
printf '#include <cuda_runtime.h>\nvoid extra(cudaGraph_t graph) { cudaGraphDestroy(graph); }\n' \
    >port/extra.cpp
cp -r port edited
sed -i s/1000/2000/ src/offset.cpp
expect_status 0 "$CUDA2CL" translate src -o port
expect_text "warning: 'port/main.cu.cl' was edited by hand, so it stays"
for file in main.cu.cl main.cu.cpp cuda2cl/modules/main.cu.c CMakeLists.txt extra.cpp; do
    cmp "edited/$file" "port/$file"
done
for stale in embed.cmake runtime/heap.c include/cuda2cl/cuda/cuda; do
    [ ! -e port/cuda2cl/$stale ] || fail "$stale stayed in the port"
done
expect_status 0 cmake -S port -B build -G Ninja -DCMAKE_BUILD_TYPE=None
expect_status 0 cmake --build build -j 2
expect_status 0 build/main
expect_text "value 2063"

# That holds until the translation changes again.
expect_status 0 "$CUDA2CL" translate src -o port
expect_text "(0 files written)"
expect_no_text warning
sed -i 's/\*= 2/*= 5/' src/main.cu
expect_status 2 "$CUDA2CL" translate src -o port
expect_text "--keep-edits"
expect_status 0 "$CUDA2CL" translate src -o port --keep-edits
cmp edited/main.cu.cl port/main.cu.cl
rm port/main.cu.cl
expect_status 0 "$CUDA2CL" translate src -o port --keep-edits
expect_text "*= 5" port/main.cu.cl

# An edit of the old runtime can be neither kept nor dropped.
echo '// mine' >>patched/cuda2cl/runtime/heap.c
cp -r patched before
expect_status 2 "$CUDA2CL" translate src -o patched
expect_text "'patched/cuda2cl/runtime/heap.c' was edited by hand"
diff -r before patched
