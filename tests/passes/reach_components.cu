// A store to one component must leave the others alone, unless the vector is private.
__global__ void k(float4 *v, float4 own, int bits) {
  own.y = *(float *)&bits;
  v->z = own.y;
}
