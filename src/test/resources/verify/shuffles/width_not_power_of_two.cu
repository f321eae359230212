// expect: WRONG_MASK
// says: width is 12
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = __shfl_sync(FULL_MASK, x[t], t, 12);  // here
}
