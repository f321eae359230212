// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = i % 3 == 1 ? x[i] : 7;
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int r[3] = {7, 7, 7};
  r[t % 3] = x[t];
  y[t] = r[1];
}
