# A port's build stops when only one form of a kernel was edited.
mkdir tree
cat >tree/main.cu <<'END'
__device__ int other(int x) { return (x ? __activemask() : 1) + 3000; }
__global__ void swap(int *v) { v[threadIdx.x] = other(v[threadIdx.x]) + 1000; }
__global__ void plain(int *v) { v[0] = __shfl_xor_sync(~0u, v[threadIdx.x], 1) + 2000; }
int main() { swap<<<1, 32>>>(0); }
END
expect_status 0 "$CUDA2CL" translate tree -o port
[ "$(grep -c 2000 port/main.cu.cl)" = 1 ] || fail "a kernel with even control flow has two bodies"
embeds() {
    expect_status "$1" cmake -DINPUT=port/main.cu.cl -DTWINS=port/cuda2cl/modules/main.cu.twins \
        -DOUTPUT=embedded -P port/cuda2cl/port.cmake
}
embeds 0
sed -i 's/2000/2001/; s/$/\r/' port/main.cu.cl
embeds 0
sed -i '0,/1000/s//1001/' port/main.cu.cl
expect_status 0 cmake -S port -B port/build -G Ninja
expect_status 1 cmake --build port/build --target "$(ninja -C port/build -t targets all | grep -o -m1 '^cuda2cl_kernels/[^:]*')"
tr -s ' \n' ' ' <out >message
expect_text "swap was edited, but its twin swap_portable was not" message
sed -i 's/1000/1001/' port/main.cu.cl
embeds 0
sed -i '0,/3000/s//3001/' port/main.cu.cl
embeds 1
expect_text other_portable
