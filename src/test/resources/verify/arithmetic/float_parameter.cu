// expect: proved
void spec(const float *x, float *y, float a, int n) {
  for (int i = 0; i < n; i++) y[i] = a * (x[i] + 1);
}

__global__ void kernel(const float *x, float *y, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = fmaf(a, x[i], a);
}
