// expect: UNDEFINED_VALUE
// says: lane 16, which the mask does not name
void spec(const int *x, int *y) {
  for (int i = 0; i < 16; i++) y[i] = x[i + 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  if (t < 16) y[t] = __shfl_down_sync(0xffff, x[t], 1);  // here
}
