// expect: proved
__device__ int clamp(int v) {
  if (v < -4) return -4;
  if (v > 9) return 9;
  return v;
}
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = min(max(x[i], -4), 9);
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = clamp(x[t]);
}
