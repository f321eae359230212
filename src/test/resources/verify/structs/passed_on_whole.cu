// expect: proved
struct Filter { const int *x; int n; float taps[2]; };

void spec(Filter f, float *y) {
  for (int i = 0; i < f.n; i++) y[i] = f.taps[0] * f.x[i] + f.taps[1] * f.x[i + 1];
}

__device__ float filtered(const Filter &f, int i) {
  float sum = 0;
  for (int tap = 0; tap < 2; tap++) sum += f.taps[tap] * f.x[tap + i];
  return sum;
}

__global__ void kernel(Filter f, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= f.n) return;
  f.x += i;
  y[i] = filtered(f, 0);
}
