// A matrix product through 16 by 16 tiles of shared memory.
#define T 16

void spec(const float *a, const float *b, float *c, int m, int n, int k) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int p = 0; p < k; p++) sum += a[i * k + p] * b[p * n + j];
      c[i * n + j] = sum;
    }
}

// swizzle: block(T, T)
// swizzle: grid((n + T - 1) / T, (m + T - 1) / T)
__global__ void matmul(const float *a, const float *b, float *c, int m, int n, int k) {
  __shared__ float as[T][T], bs[T][T];
  int tx = threadIdx.x, ty = threadIdx.y;
  int i = blockIdx.y * T + ty, j = blockIdx.x * T + tx;
  float sum = 0;
  for (int p0 = 0; p0 < k; p0 += T) {
    as[ty][tx] = i < m && p0 + tx < k ? a[i * k + p0 + tx] : 0.0f;
    bs[ty][tx] = j < n && p0 + ty < k ? b[(p0 + ty) * n + j] : 0.0f;
    __syncthreads();
    for (int p = 0; p < T; p++) sum += as[ty][p] * bs[p][tx];
    __syncthreads();
  }
  if (i < m && j < n) c[i * n + j] = sum;
}
