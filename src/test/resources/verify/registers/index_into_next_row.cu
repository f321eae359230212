// expect: OUT_OF_BOUNDS
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = 0;
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int r[2][2] = {};
  y[t] = r[0][t % 3];  // here
}
