// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[0];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  __shared__ int s;
  s = x[0];
  __syncthreads();
  y[t] = s;
}
