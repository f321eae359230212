// An inclusive scan of each 256 elements.
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = i % 256 == 0 ? x[i] : y[i - 1] + x[i];
}

// swizzle: block(256)
__global__ void scan(const int *x, int *y, int n) {
  __shared__ int totals[8];
  int i = blockIdx.x * 256 + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int v = i < n ? x[i] : 0;
  for (int d = 1; d < 32; d *= 2) {
    int below = __shfl_up_sync(0xffffffff, v, d);
    if (lane >= d) v += below;
  }
  if (lane == 31) totals[warp] = v;
  __syncthreads();
  for (int w = 0; w < warp; w++) v += totals[w];
  if (i < n) y[i] = v;
}
