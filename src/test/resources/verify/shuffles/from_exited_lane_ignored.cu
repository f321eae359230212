// expect: proved
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i] + (i % 2 == 0 && i + 1 < n ? x[i + 1] : 0);
}

__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int next = __shfl_down_sync(FULL_MASK, x[i], 1);
  y[i] = x[i] + (i % 2 == 0 && i + 1 < n ? next : 0);
}
