// expect: proved
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i];
}

// swizzle: block(32)
// swizzle: grid(2)
__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (; i < n; i += gridDim.x * blockDim.x) y[i] = x[i];
}
