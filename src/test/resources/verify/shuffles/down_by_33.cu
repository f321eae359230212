// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i < 31 ? i + 1 : i];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = __shfl_down_sync(FULL_MASK, x[t], 33);
}
