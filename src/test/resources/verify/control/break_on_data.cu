// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[2 * i] > 0 ? 0 : x[2 * i + 1] > 0 ? 1 : 2;
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int k = 0;
  if (x[2 * t] <= 0) {
    k = 1;
    do {
      if (x[2 * t + 1] > 0) break;
      k++;
    } while (false);
  }
  y[t] = k;
}
