// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i % 8 >= 3 ? i - 3 : i];
}

// swizzle: block(32)
// swizzle: grid(1)
// swizzle: extent(x, 32)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = __shfl_up_sync(FULL_MASK, x[t], 3, 8);
}
