// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i ^ 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = __shfl_xor_sync(t < 16 ? 0xffffu : 0xffff0000u, x[t], 1);
}
