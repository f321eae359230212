// expect: proved
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i];
}

// swizzle: assume(n % 128 == 0)
__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i];
}
