// swizzle: block(64)
// swizzle: grid((n + 63) / 64)
__global__ void shared_scan(const float *x, float *y, int n) {
  __shared__ float sums[64];
  int tid = threadIdx.x;
  int i = blockIdx.x * 64 + tid;
  sums[tid] = i < n ? x[i] : 0.0f;
  __syncthreads();
  for (int step = 0; step < 6; step++) {
    int d = 1 << step;
    float left = 0;
    if (tid >= d) left = sums[tid - d];
    __syncthreads();
    sums[tid] += left;
    __syncthreads();
  }
  if (i < n) y[i] = sums[tid];
}

void spec(const float *x, float *y, int n) {
  for (int i = 0; i < n; i++) y[i] = i % 64 == 0 ? x[i] : y[i - 1] + x[i];
}
