// A class that the host would lay out in another way is refused.
struct Precise { long double value; int count; };
struct Base { explicit Base() = default; double x; int id; };
struct Particle : Base { int kind; };
struct Roomy : Base { double y; };

__global__ void read(int *out, Precise *precise, Particle *particle, Roomy *roomy) {
  out[0] = precise->count; // expect: C2CL0103
  out[1] = particle->kind; // expect: C2CL0103
  out[2] = roomy->y;
}
