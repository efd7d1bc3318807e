# CUDA's headers work together, whichever of them comes first.
headers=(cublas_v2.h cublasLt.h cublasXt.h cusparse.h cusolverDn.h cusolverSp.h cufft.h cufftXt.h curand.h curand_kernel.h
    nvml.h nvrtc.h nvJitLink.h cuda.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp4.h cuComplex.h)
for first in "${headers[@]}"; do
    printf '#include <%s>\n' "$first" "${headers[@]}" >host.cpp
    "$CUDA2CL" nvcc -Xcompiler -Werror -c host.cpp
done

headers+=(mma.h cooperative_groups.h cuda/atomic cuda/barrier cub/cub.cuh thrust/device_vector.h thrust/complex.h)
printf '#include <%s>\n' "${headers[@]}" >forward.cu
tac forward.cu >backward.cu
"$CUDA2CL" nvcc -std=c++17 -Xcompiler -Werror -c forward.cu backward.cu
