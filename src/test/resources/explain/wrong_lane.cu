// Wrong in block 1 alone, where lane 5 reads lane 9 and not its neighbour.
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < 32 * n; i++) y[i] = x[i ^ 1];
}

// swizzle: block(32)
// swizzle: grid(n)
__global__ void pairs(const int *x, int *y, int n) {
  int lane = threadIdx.x, i = blockIdx.x * 32 + lane;
  int v = x[i];
  v = __shfl_sync(0xffffffff, v, blockIdx.x == 1 && lane == 5 ? 9 : lane ^ 1);
  y[i] = v;
}
