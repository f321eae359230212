// expect: proved
// swizzle: block(1)
// swizzle: grid(1)
// swizzle: extent(x, 100)
// swizzle: extent(y, 100)
__global__ void kernel(const int *x, int *y) {
  for (int i = 0; i < 100; i++) {
    if (x[i] < 0) continue;
    if (x[i] > 5) {
      if (x[i] == 7) break;
    }
    y[i] = i;
  }
}
