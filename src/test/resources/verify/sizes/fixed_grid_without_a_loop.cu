// expect: WRONG_RESULT
// says: y[64] is never written
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i];
}

// swizzle: block(32)
// swizzle: grid(2)
__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = x[i];
}
