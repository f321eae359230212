// expect: WRONG_RESULT
// says: never written at n=1
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i];
}

// swizzle: grid(n / 128)
__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = x[i];
}
