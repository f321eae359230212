// expect: WRONG_RESULT
void spec(const long long *x, long long *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i ^ 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const long long *x, long long *y) {
  int t = threadIdx.x;
  y[t] = __shfl_xor_sync(FULL_MASK, (int)x[t], 1);  // here
}
