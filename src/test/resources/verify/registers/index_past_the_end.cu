// expect: OUT_OF_BOUNDS
// says: r[3], and r has 3 elements
// says: lane 3
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = 0;
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int r[3] = {};
  y[t] = r[t % 4];  // here
}
