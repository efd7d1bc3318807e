# An object with descriptors of version 1 runs with this runtime. The tables below are as release
# 0.1.0 declared and wrote them, so they must not follow changes to module.h.
cat >old.c <<'C'
#include <stddef.h>
typedef struct { int passing; const char *name; size_t size; const char *layout; unsigned flags; } Parameter;
typedef struct {
    const char *name, *portable_name, *nvidia_only, *cuda_name, *mangled_name, *file;
    int line;
    const Parameter *parameters;
    int parameter_count, max_threads, min_blocks;
    size_t static_shared_size;
    unsigned flags;
} Kernel;
typedef struct { const char *key; size_t size; const char *first_value; const void *relocations; int relocation_count; } Variable;
typedef struct {
    int version;
    const char *file, *source;
    unsigned long long source_hash;
    const Kernel *kernels;
    int kernel_count;
    const Variable *variables;
    int variable_count;
    unsigned flags;
} Module;
void c2clRegisterKernel(const Module *module, int index, const void *stub);
void c2clRegisterVariable(const Module *module, const char *key, const void *host_copy);

static const Parameter parameters[] = {{1, "out", 4, "i", 3}, {2, "base@old.cu", 4, "i", 2}};
static const Kernel kernels[] = {
    {"plain", NULL, NULL, "plain", "_Z5plainPi", "old.cu", 1, parameters, 2, 64, 0, 0, 1 | 4},
    {"fast", "portable", NULL, "twin", "_Z4twinPi", "old.cu", 2, parameters, 2, 0, 0, 12, 0},
    {"fast", NULL, "it has inline PTX", "ptx", "_Z3ptxPi", "old.cu", 3, parameters, 2, 0, 0, 0, 0}};
static const Variable variables[] = {{"unused@old.cu", 8, NULL, NULL, 0}, {"base@old.cu", 4, "\050\0\0\0", NULL, 0}};
static const Module module = {1, "old.cu.cl",
    "kernel void plain(global int *out, global int *base) { *out = *base + 1.0; }\n"
    "kernel void fast(global int *out, global int *base) { *out = -1; }\n"
    "// An #include in a comment leaves the cache on.\n"
    "kernel void portable(global int *out, global int *base) { *out = *base + 2; }\n",
    0, kernels, 3, variables, 2, 1};
static const Module newer = {99};
char stubs[4];
int base;

__attribute__((constructor(200))) static void register_all(void) {
    for (int i = 0; i < 3; i++)
        c2clRegisterKernel(&module, i, stubs + i);
    c2clRegisterVariable(&module, "base@old.cu", &base);
    c2clRegisterKernel(&newer, 0, stubs + 3);
}
C
cat >main.cu <<'CUDA'
#include <cstdio>
extern "C" char stubs[4];
extern "C" int base;
extern "C" int __real_clBuildProgram(void *, unsigned, void *, char *, void *, void *);
extern "C" int __wrap_clBuildProgram(void *a, unsigned b, void *c, char *options, void *e, void *f) {
    fprintf(stderr, "options: %s\n", options);
    return __real_clBuildProgram(a, b, c, options, e, f);
}
int main() {
    int *out, got = 0;
    void *arguments[] = {&out};
    cudaMalloc(&out, sizeof got);
    for (int i = 0; i < 4; i++) {
        cudaFuncAttributes attributes = {};
        cudaFuncGetAttributes(&attributes, (const void *)(stubs + i));
        int error = cudaLaunchKernel((const void *)(stubs + i), 1, 1, arguments, 0, 0);
        cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
        printf("%d %d %d %zu\n", error, got, attributes.maxThreadsPerBlock == 64, attributes.sharedSizeBytes);
        cudaMemcpyToSymbol(base, &got, sizeof got);
    }
}
CUDA
cc -c old.c
"$CUDA2CL" nvcc main.cu old.o -Xlinker --wrap=clBuildProgram -o program
export CUDA2CL_PORTABLE=1 CUDA2CL_LOG=1 CUDA2CL_CACHE_DIR=$PWD/cache
./program 2>out | diff -u <(printf '0 41 1 0\n0 43 0 12\n209 43 0 0\n98 43 0 0\n') -
expect_text "old.cu:3: the kernel ptx runs only on NVIDIA GPUs"
expect_text "it has inline PTX"
expect_text "-w -cl-denorms-are-zero"
expect_text "translated for version 99 of the runtime"
expect_status 0 ./program
expect_text "loaded portable of"
