// The functions whose results are fixed to the bit, around zero and among the denormals.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

struct Row { float x, y, z; int n; float results[4]; };

__host__ __device__ void work_out(Row &row) {
  row.results[0] = fmaf(row.x, row.y, row.z);
  row.results[1] = ldexpf(row.x, row.n);
  row.results[2] = fmodf(row.y, row.z);
  row.results[3] = nextafterf(row.z, row.x);
}

__global__ void work_out_all(Row *rows) { work_out(rows[blockIdx.x * blockDim.x + threadIdx.x]); }

int main() {
  std::mt19937 random;
  auto draw = [&](int lowest, int exponents) {
    const float specials[] = {0, INFINITY, NAN, 0x1p-149f, 0x1p-126f, 0x1.fffffep127f};
    unsigned digits = random() >> 8, cut = random() % 24, kind = random() % 64;
    float size = kind < 6 ? specials[kind] : ldexpf(digits >> cut << cut, lowest + int(random() % exponents));
    return random() % 2 ? size : -size;
  };
  std::vector<Row> rows(1 << 18), found(rows.size());
  for (size_t i = 0; i < rows.size(); i++) {
    Row &row = rows[i];
    row.x = i % 2 ? draw(-175, 280) : draw(-100, 30);
    row.y = i % 2 ? draw(-175, 280) : draw(-100, 30);
    row.z = i % 3 == 0 ? -row.x * row.y : i % 3 == 1 ? draw(-175, 50) : draw(-175, 280);
    row.n = int(random() % 600) - 300;
  }
  Row *on_device;
  size_t size = rows.size() * sizeof(Row);
  cudaMalloc(&on_device, size);
  cudaMemcpy(on_device, rows.data(), size, cudaMemcpyHostToDevice);
  work_out_all<<<rows.size() / 128, 128>>>(on_device);
  cudaMemcpy(found.data(), on_device, size, cudaMemcpyDeviceToHost);
  int wrong[4] = {};
  for (size_t i = 0; i < rows.size(); i++) {
    work_out(rows[i]);
    for (int k = 0; k < 4; k++) {
      float a = rows[i].results[k], b = found[i].results[k];
      wrong[k] += !(std::isnan(a) && std::isnan(b)) && memcmp(&a, &b, sizeof a) != 0;
    }
  }
  printf("wrong: fma %d, ldexp %d, fmod %d, nextafter %d\n", wrong[0], wrong[1], wrong[2], wrong[3]);
  return cudaFree(on_device);
}
