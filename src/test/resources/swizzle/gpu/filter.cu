// Filters each row. It has what makes a launch hard: a namespace, a template, a table that the host
// fills, dynamic shared memory, a float parameter and a grid of two dimensions.
namespace dsp {
__constant__ float taps[TAPS];

// swizzle: block(64)
// swizzle: grid((n + 63) / 64, rows)
// swizzle: extent(tile, 64 + TAPS - 1)
template <class T, int K> __global__ void filter(const T *x, T *y, float gain, int n, int rows) {
  extern __shared__ float tile[];
  int t = threadIdx.x, first = blockIdx.x * 64;
  for (int i = t; i < 64 + K - 1 && first + i < n + K - 1; i += 64) tile[i] = x[blockIdx.y * (n + K - 1) + first + i];
  __syncthreads();
  if (first + t >= n) return;
  T sum = 0;
  for (int k = 0; k < K; k++) sum += taps[k] * tile[t + k];
  y[blockIdx.y * n + first + t] = gain * sum;
}
}  // namespace dsp

void spec(const float *x, float *y, float gain, int n, int rows) {
  for (int r = 0; r < rows; r++)
    for (int i = 0; i < n; i++) {
      float sum = 0;
      for (int k = 0; k < TAPS; k++) sum += dsp::taps[k] * x[r * (n + TAPS - 1) + i + k];
      y[r * n + i] = gain * sum;
    }
}
