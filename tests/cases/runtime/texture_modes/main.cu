// Textures of each shape, format and address mode, and surfaces at their boundaries.
#include <cstdio>
#include <vector>

const int N = 12;

enum Shape { Line, Plane, Volume, Lines, Planes, Cube, Gather };

// Multiples of a quarter texel that are never on an edge, and run outside on both sides.
__device__ float coordinate(int step, float scale) { return (threadIdx.x * step % 23 * 0.5f - 3.25f) * scale; }

__global__ void sample(float *out, cudaTextureObject_t texture, Shape shape, float scale) {
  float x = coordinate(2, scale), y = coordinate(5, scale), z = coordinate(7, scale), &value = out[threadIdx.x];
  int layer = threadIdx.x % 5;
  if (shape == Line)
    value = tex1D<float>(texture, x);
  else if (shape == Plane)
    tex2D(&value, texture, x, y);
  else if (shape == Volume)
    value = tex3D<float>(texture, x, y, z);
  else if (shape == Lines)
    value = tex1DLayered<float>(texture, x, layer);
  else if (shape == Planes)
    value = tex2DLayered<float>(texture, x, y, layer);
  else if (shape == Cube)
    value = texCubemap<float>(texture, x - 0.7f, y - 0.53f, z - 0.61f);
  else {
    float4 four = tex2Dgather<float4>(texture, x, y);
    value = four.x + 64 * four.y + 4096 * four.z - four.w / 4;
  }
}

struct Handles {
  cudaTextureObject_t bytes, normalized, shorts, halves;
};

__global__ void convert(float *out, const Handles *handles) {
  int i = threadIdx.x;
  uchar4 raw = tex1Dfetch<uchar4>(handles->bytes, i - 1);
  float2 unit = tex1Dfetch<float2>(handles->normalized, i);
  out[i] = raw.x + raw.y - raw.z + raw.w + unit.x - 2 * unit.y + tex1Dfetch<short>(handles->shorts, i) +
           tex1Dfetch<float>(handles->halves, 3) * 100;
}

__global__ void paint(cudaSurfaceObject_t surface) {
  surf3Dwrite(-1.0f * threadIdx.x, surface, ((int)threadIdx.x - 2) * 4, 1, 2, cudaBoundaryModeZero);
}

__global__ void inspect(float *out, cudaSurfaceObject_t surface) {
  int x = ((int)threadIdx.x - 3) * 4;
  out[threadIdx.x] = surf3Dread<float>(surface, x, 1, 2, cudaBoundaryModeClamp) +
                     100 * surf3Dread<float>(surface, x, 3, 0, cudaBoundaryModeZero);
}

static float *results;

static void report(const char *label) {
  float h[N];
  cudaMemcpy(h, results, sizeof h, cudaMemcpyDeviceToHost);
  printf("%s: status=%d", label, cudaGetLastError());
  for (float v : h)
    printf(" %.3f", v);
  printf("\n");
}

static cudaResourceDesc makeArray(cudaExtent extent, unsigned flags) {
  cudaResourceDesc resource = {cudaResourceTypeArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
  std::vector<float> texels;
  for (int i = 0; i < 96; i++)
    texels.push_back(i * i % 61 + 1);
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1);
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), 4 * sizeof(float), 4, copy.extent.height);
  copy.dstArray = resource.res.array.array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return resource;
}

static void run(const char *label, Shape shape, cudaExtent extent, unsigned flags,
                cudaTextureAddressMode mode, cudaTextureFilterMode filter, bool normalized) {
  cudaResourceDesc resource = makeArray(extent, flags);
  cudaTextureDesc sampling = {{mode, mode, mode}, filter};
  sampling.normalizedCoords = normalized;
  sampling.borderColor[0] = 80;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  sample<<<1, N>>>(results, texture, shape, normalized ? 0.25f : 1);
  report(label);
  cudaDestroyTextureObject(texture);
  cudaFreeArray(resource.res.array.array);
}

static cudaTextureObject_t view(void *memory, cudaChannelFormatDesc format, cudaTextureReadMode mode) {
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {memory, format, 32};
  cudaTextureDesc sampling = {};
  sampling.readMode = mode;
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  return texture;
}

static void formats() {
  unsigned char h[32], *bytes;
  for (int i = 0; i < 32; i++)
    h[i] = i * 45 + 3;
  cudaMalloc(&bytes, sizeof h);
  cudaMemcpy(bytes, h, sizeof h, cudaMemcpyHostToDevice);
  Handles *stored, handles = {view(bytes, cudaCreateChannelDesc<uchar4>(), cudaReadModeElementType),
                              view(bytes, cudaCreateChannelDesc<char2>(), cudaReadModeNormalizedFloat),
                              view(bytes, cudaCreateChannelDesc<short>(), cudaReadModeElementType),
                              view(bytes, cudaCreateChannelDescHalf(), cudaReadModeElementType)};
  cudaMalloc(&stored, sizeof handles);
  cudaMemcpy(stored, &handles, sizeof handles, cudaMemcpyHostToDevice);
  convert<<<1, N>>>(results, stored);
  report("formats");
}

int main() {
  cudaMalloc(&results, N * sizeof(float));
  const cudaTextureFilterMode point = cudaFilterModePoint, linear = cudaFilterModeLinear;
  const cudaExtent plane = {4, 4, 0}, volume = {4, 4, 4};
  run("1D wrap, not normalized", Line, {4, 0, 0}, 0, cudaAddressModeWrap, linear, false);
  run("2D mirror point", Plane, plane, 0, cudaAddressModeMirror, point, true);
  run("2D mirror linear", Plane, plane, 0, cudaAddressModeMirror, linear, true);
  run("1D border point", Line, {4, 0, 0}, 0, cudaAddressModeBorder, point, false);
  run("2D border linear", Plane, plane, 0, cudaAddressModeBorder, linear, true);
  run("3D clamp point", Volume, volume, 0, cudaAddressModeClamp, point, false);
  run("3D wrap linear", Volume, volume, 0, cudaAddressModeWrap, linear, true);
  run("1D layered", Lines, {4, 0, 3}, cudaArrayLayered, cudaAddressModeWrap, linear, true);
  run("2D layered", Planes, volume, cudaArrayLayered, cudaAddressModeClamp, linear, false);
  run("cubemap", Cube, {4, 4, 6}, cudaArrayCubemap, cudaAddressModeClamp, point, true);
  run("gather", Gather, plane, cudaArrayTextureGather, cudaAddressModeWrap, point, true);
  formats();

  cudaResourceDesc resource = makeArray(volume, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &resource);
  paint<<<1, N>>>(surface);
  inspect<<<1, N>>>(results, surface);
  report("surface");
  cudaDeviceReset();
}
