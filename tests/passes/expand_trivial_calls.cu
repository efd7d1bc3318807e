// A constructor that only stores its arguments becomes a list.
struct Point {
  int x, y;
  __device__ Point(int x, int y) : x(x), y(y) {}
};
__global__ void k(Point *p) {
  Point corner(1, 2);
  *p = corner;
}
