// expect: WRONG_MASK
// says: has not exited
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  if (t < 16)
    y[t] = __shfl_sync(FULL_MASK, x[t], t);  // here
  else
    y[t] = __shfl_sync(FULL_MASK, x[t], t);
}
