// The sum of each 128 values. The last warp goes on alone.
// swizzle: block(128)
// swizzle: grid((n + 127) / 128)
__global__ void tree_sum(const float *x, float *y, int n) {
  __shared__ float sums[128];
  int tid = threadIdx.x;
  int i = blockIdx.x * 128 + tid;
  float own = 0;
  if (i < n) own = x[i];
  sums[tid] = own;
  __syncthreads();
  if (tid < 64) sums[tid] += sums[tid + 64];
  __syncthreads();
  if (tid < 32) {
    for (int d = 32; d > 0; d >>= 1) {
      if (tid < d) sums[tid] += sums[tid + d];
      __syncwarp(0xffffffff);
    }
  }
  if (tid == 0) y[blockIdx.x] = sums[0];
}

void spec(const float *x, float *y, int n) {
  for (int i = 0; i < n; i++) y[i / 128] = i % 128 == 0 ? x[i] : y[i / 128] + x[i];
}
