// In each pair of lines, only the first has a value that Mesa mishandles.
struct Pair { int low, high; };
__global__ void k(const char *text, float *out, int i) {
  char word[4] = "ab", rows[2][2] = {{1, 2}, {3, 4}};
  char zeros[4] = {};
  int code = i ? text[0] : 100;
  int plain = text[1];
  out[0] = -0.0f * i;
  out[1] = 2.0f * i / 0.0f;
  Pair pair = *(const Pair *)(text + i);
  out[3] = ((const Pair *)(text + 8))->low + pair.high;
  word[i]++, rows[i][i]++, zeros[i]++;
  out[2] = word[1] + rows[1][1] + zeros[1] + code + plain;
}
