#pragma GCC system_header
struct alignas(16) Particle4 { float x, y, z; int w; };
