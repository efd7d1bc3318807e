// Templates, classes and function objects in device code: one kernel applies any operation to an
// array of any type.
#include <cstdio>
#include <vector>

template <class T> struct Vector2 {
    T x, y;

    __host__ __device__ Vector2 operator+(const Vector2 &other) const {
        return {x + other.x, y + other.y};
    }
    __host__ __device__ Vector2 operator*(T factor) const { return {x * factor, y * factor}; }
};

struct Particle {
    char bounces; // followed by padding
    Vector2<float> position, velocity;
};

// Moves a particle under gravity, above a floor.
class Fall {
  public:
    explicit Fall(float step) : step_(step) {}

    __device__ void operator()(Particle &particle) const {
        particle.velocity = particle.velocity + Vector2<float>{0.0f, -8.0f} * step_;
        particle.position = particle.position + particle.velocity * step_;
        if (particle.position.y < 0.0f) {
            particle.position.y = -particle.position.y;
            particle.velocity.y = -particle.velocity.y;
            particle.bounces++;
        }
    }

  private:
    float step_;
};

template <class T> struct Clamp {
    T low, high;

    __device__ void operator()(T &value) const {
        value = value < low ? low : value > high ? high : value;
    }
};

template <int Repeats, class T, class Operation>
__global__ void for_each(T *items, int n, Operation operation) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        for (int repeat = 0; repeat < Repeats; repeat++) {
            operation(items[i]);
        }
    }
}

template <int Repeats = 1, class T, class Operation>
void apply_on_device(std::vector<T> &items, Operation operation) {
    const int n = items.size();
    T *device_items;
    cudaMalloc(&device_items, n * sizeof(T));
    cudaMemcpy(device_items, items.data(), n * sizeof(T), cudaMemcpyHostToDevice);
    for_each<Repeats><<<(n + 63) / 64, 64>>>(device_items, n, operation);
    cudaMemcpy(items.data(), device_items, n * sizeof(T), cudaMemcpyDeviceToHost);
    cudaFree(device_items);
}

int main() {
    const int n = 200;
    std::vector<Particle> particles(n);
    std::vector<int> levels(n);
    for (int i = 0; i < n; i++) {
        particles[i] = {0, {0.0f, 1.0f + i / 16.0f}, {i / 8.0f, 0.0f}};
        levels[i] = i * 37 % 400 - 100;
    }

    apply_on_device<64>(particles, Fall(1.0f / 16));
    apply_on_device(levels, Clamp<int>{0, 255});

    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "templates: %s\n", cudaGetErrorString(error));
        return 1;
    }
    int bounces = 0, level_sum = 0;
    for (int i = 0; i < n; i++) {
        bounces += particles[i].bounces;
        level_sum += levels[i];
    }
    printf("%d bounces; the levels add up to %d\n", bounces, level_sum);
    return 0;
}
