// C++17 evaluates the right side first, and a loop's condition may need statements.
__global__ void k(int *v, int i) {
  v[i] = i++;
  while (({ int next = v[i]; next > 0; })) i++;
}
