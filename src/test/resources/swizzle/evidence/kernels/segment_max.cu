// The running maximum within each 16 values. Lanes past the end exit.
// swizzle: block(64)
// swizzle: grid((n + 63) / 64)
__global__ void segment_max(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int lane = threadIdx.x & 31;
  if (i >= n) return;
  int side = lane / 16;
  unsigned mask = 0xffffu << (side * 16);
  int best = x[i];
  for (int step = 0; step < 4; step++) {
    int d = 1 << step;
    int left = __shfl_up_sync(mask, best, d, 16);
    if (lane % 16 >= d) best = max(best, left);
  }
  y[i] = best;
}

void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = i % 16 == 0 || x[i] > y[i - 1] ? x[i] : y[i - 1];
}
