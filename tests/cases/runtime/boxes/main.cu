// Copies and fills of boxes at every place in a volume, up to its last byte, beside a model on the
// host. Drivers differ in which origins and pitches they take.
#include <cstdio>
#include <vector>

enum { Width = 24, Height = 7, Depth = 5, Size = Width * Height * Depth };
typedef std::vector<unsigned char> Bytes;

static size_t below(size_t limit) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return (state >> 12) % limit;
}

static cudaPos place_for(cudaExtent box) {
  size_t x = below(Width - box.width + 1), y = below(Height - box.height + 1);
  return make_cudaPos(x, y, below(Depth - box.depth + 1));
}

static size_t offset(cudaPos at, size_t x = 0, size_t y = 0, size_t z = 0) {
  return ((at.z + z) * Height + at.y + y) * Width + at.x + x;
}

static cudaPitchedPtr volume(void *start) { return make_cudaPitchedPtr(start, Width, Width, Height); }

int main() {
  Bytes host(Size), model[2] = {Bytes(Size), Bytes(Size)}, seen(Size);
  unsigned char *device[2];
  for (auto &each : device) {
    cudaMalloc(&each, Size);
    cudaMemset(each, 0, Size);
  }
  const char *names[] = {"upload", "fill", "copy", "download"};
  int refused[4] = {}, wrong[4] = {};
  for (int round = 0; round < 400; round++) {
    int step = round % 4, target = below(2);
    size_t width = 1 + below(Width), height = 1 + below(Height);
    cudaExtent box = make_cudaExtent(width, height, 1 + below(Depth));
    cudaMemcpy3DParms copy = {};
    copy.extent = box;
    copy.kind = cudaMemcpyDefault;
    copy.srcPos = place_for(box);
    copy.dstPos = place_for(box);
    for (auto &byte : host)
      byte = below(256);
    Bytes expected = host, &to = step == 3 ? expected : model[target];
    const Bytes &from = step == 0 ? host : model[1 - target];
    for (size_t z = 0; z < box.depth; z++)
      for (size_t y = 0; y < box.height; y++)
        for (size_t x = 0; x < box.width; x++)
          to[offset(copy.dstPos, x, y, z)] = step == 1 ? round : from[offset(copy.srcPos, x, y, z)];

    copy.srcPtr = volume(step == 0 ? host.data() : device[1 - target]);
    copy.dstPtr = volume(step == 3 ? host.data() : device[target]);
    refused[step] += cudaSuccess != (step != 1 ? cudaMemcpy3D(&copy)
                                               : cudaMemset3D(volume(device[target] + offset(copy.dstPos)), round, box));
    cudaMemcpy(seen.data(), device[target], Size, cudaMemcpyDeviceToHost);
    wrong[step] += seen != model[target] || host != expected;
    model[target] = seen;
  }
  for (int step = 0; step < 4; step++)
    printf("%s: %d refused, %d wrong\n", names[step], refused[step], wrong[step]);
  for (auto each : device)
    cudaFree(each);
}
