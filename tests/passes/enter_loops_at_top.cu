// A case and a goto lead into nested loops. A label that only its own loop names stays as it is.
__global__ void k(int *v, int n) {
  if (n < 0) goto inner;
  switch (n) {
  case 0:
    do {
      v[0]++;
    case 1:
      for (n = 0; n < v[1]; n++) {
        if (v[3]) goto next;
      inner:
        v[2]++;
      next:;
      }
    } while (v[4]--);
  }
}
