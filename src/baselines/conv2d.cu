// Baselines for specs/conv2d.c, for an odd K.
#include "harness.cuh"
#include "weights.cuh"
#ifndef K
#define K CASE_SIZE
#endif

// swizzle: block(32, 8)
// swizzle: grid(cols / 32, rows / 8)
// swizzle: assume(cols % 32 == 0 && rows % 8 == 0)
template <bool CONSTANT>
__global__ void direct(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y,
                       int rows, int cols) {
  int col = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y, pitch = cols + K - 1;
  float weights[K * K], sum = 0;
  get_weights<CONSTANT, K * K>(weights, w);
  const float *corner = x + row * pitch + col;
#pragma unroll
  for (int k = 0; k < K * K; k++) sum += weights[k] * (corner + k / K * pitch)[k % K];
  y[row * cols + col] = sum;
}

// A tile of 32 x 32 outputs, and a column of four for each thread.
// swizzle: block(32, 8)
// swizzle: grid(cols / 32, rows / 32)
// swizzle: assume(cols % 32 == 0 && rows % 32 == 0)
template <bool CONSTANT>
__global__ void staged(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y,
                       int rows, int cols) {
  __shared__ float tile[31 + K][31 + K];
  int lane = threadIdx.x, col = blockIdx.x * 32 + lane, top = blockIdx.y * 32, pitch = cols + K - 1;
#pragma unroll
  for (int step = 0; step < (38 + K) / 8; step++) {
    int row = 8 * step + threadIdx.y;
    if (step < 4 || row < 31 + K) {
      const float *in = x + (top + row) * pitch + col;
      tile[row][lane] = in[0];
      if (lane < K - 1) tile[row][lane + 32] = in[32];
    }
  }
  __syncthreads();
  float weights[K * K], sums[4] = {0, 0, 0, 0};
  get_weights<CONSTANT, K * K>(weights, w);
#pragma unroll
  for (int q = 0; q < 4; q++) {
#pragma unroll
    for (int k = 0; k < K * K; k++) sums[q] += weights[k] * tile[4 * threadIdx.y + q + k / K][lane + k % K];
  }
#pragma unroll
  for (int q = 0; q < 4; q++) y[(top + 4 * threadIdx.y + q) * cols + col] = sums[q];
}

// R rows of four outputs a thread. A row that starts between 16-byte boundaries is read from the one
// before. The inputs past a thread's own four come from more loads, or from the next lanes.
// swizzle: block(32, 2)
// swizzle: grid(cols / 128, rows / 16)
// swizzle: assume(cols % 128 == 0 && rows % 16 == 0)
template <bool CONSTANT, bool SHUFFLE>
__global__ void vector(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y,
                       int rows, int cols) {
  constexpr int R = 8;
  int lane = threadIdx.x, col = blockIdx.x * 128 + 4 * lane, top = (blockIdx.y * 2 + threadIdx.y) * R;
  int pitch = cols + K - 1;
  float weights[K * K], sums[R][4] = {};
  get_weights<CONSTANT, K * K>(weights, w);
  const float *corner = x + top * pitch + col;
#pragma unroll
  for (int row = 0; row < R + K - 1; row++) {
    int lead = row * (K - 1) % 4;
    const float *aligned = corner + row * pitch - lead;
    float in[K + 8], beyond[4] = {0, 0, 0, 0};
    get4<float4, float>(in, aligned);
    if (SHUFFLE && 4 * lane < lead + K - 1) get4<float4, float>(beyond, aligned + 128);
#pragma unroll
    for (int j = 4; j < K + 5; j++) {
      if (j >= lead + K + 3) continue;
      if (SHUFFLE) in[j] = __shfl_sync(0xffffffff, lane < j / 4 ? beyond[j % 4] : in[j % 4], lane + j / 4);
      else if (j % 4 == 0) get4<float4, float>(in + j, aligned + j);
    }
#pragma unroll
    for (int tap = 0; tap < K; tap++) {
      if (row < tap || row - tap >= R) continue;
#pragma unroll
      for (int j = 0; j < 4 * K; j++) sums[row - tap][j % 4] += weights[tap * K + j / 4] * in[lead + j / 4 + j % 4];
    }
  }
#pragma unroll
  for (int q = 0; q < R; q++) put4<float4, float>(y + (top + q) * cols + col, sums[q]);
}

int main() {
  int rows = 8192, cols = harness::WORDS / rows;
  harness::Race<float> race(harness::ROUNDED, rows * cols);
  const float *x = race.input((rows + K - 1) * (cols + K - 1)), *w = race.input(K * K);
  float *y = race.out;
  harness::check(cudaMemcpyToSymbol(constant_weights, w, K * K * sizeof(float), 0, cudaMemcpyDeviceToDevice));
  race.ours(conv2d_fast_accepts(x, w, y, rows, cols), [&] { return conv2d_fast_launch(x, w, y, rows, cols); });
  race.baseline("direct<1>", [&] { direct<true><<<dim3(cols / 32, rows / 8), dim3(32, 8)>>>(x, w, y, rows, cols); });
  race.baseline("staged<1>", [&] { staged<true><<<dim3(cols / 32, rows / 32), dim3(32, 8)>>>(x, w, y, rows, cols); });
  dim3 grid(cols / 128, rows / 16), block(32, 2);
  race.baseline("vector<0,0>", [&] { vector<false, false><<<grid, block>>>(x, w, y, rows, cols); });
  race.baseline("vector<1,0>", [&] { vector<true, false><<<grid, block>>>(x, w, y, rows, cols); });
  race.baseline("vector<1,1>", [&] { vector<true, true><<<grid, block>>>(x, w, y, rows, cols); });
  race.print();
}
