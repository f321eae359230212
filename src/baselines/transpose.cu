// Baselines for specs/transpose.c.
#include "harness.cuh"

// swizzle: block(32, 8)
// swizzle: grid(cols / 32, rows / 8)
// swizzle: assume(cols % 32 == 0 && rows % 8 == 0)
__global__ void direct(const float *__restrict__ x, float *__restrict__ y, int rows, int cols) {
  int col = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
  y[col * rows + row] = x[row * cols + col];
}

// The usual tile, with a column of padding against bank conflicts.
// swizzle: block(32, 8)
// swizzle: grid(cols / SIDE, rows / SIDE)
// swizzle: assume(cols % 64 == 0 && rows % 64 == 0)
template <int SIDE>
__global__ void padded(const float *__restrict__ x, float *__restrict__ y, int rows, int cols) {
  __shared__ float tile[SIDE][SIDE + 1];
  int tx = threadIdx.x, ty = threadIdx.y, top = blockIdx.y * SIDE, left = blockIdx.x * SIDE;
  const float *in = x + (top + ty) * cols + left + tx;
#pragma unroll
  for (int j = 0; j < SIDE; j += 8) {
#pragma unroll
    for (int i = 0; i < SIDE; i += 32) tile[ty + j][tx + i] = (in + j * cols)[i];
  }
  __syncthreads();
  float *out = y + (left + ty) * rows + top + tx;
#pragma unroll
  for (int j = 0; j < SIDE; j += 8) {
#pragma unroll
    for (int i = 0; i < SIDE; i += 32) (out + j * rows)[i] = tile[tx + i][ty + j];
  }
}

int main() {
  int rows = 8192, cols = harness::WORDS / rows;
  harness::Race<float> race(harness::EXACT, rows * cols);
  const float *x = race.input(rows * cols);
  float *y = race.out;
  dim3 block(32, 8);
  race.ours(transpose_fast_accepts(x, y, rows, cols), [&] { return transpose_fast_launch(x, y, rows, cols); });
  race.baseline("direct", [&] { direct<<<dim3(cols / 32, rows / 8), block>>>(x, y, rows, cols); });
  race.baseline("padded<32>", [&] { padded<32><<<dim3(cols / 32, rows / 32), block>>>(x, y, rows, cols); });
  race.baseline("padded<64>", [&] { padded<64><<<dim3(cols / 64, rows / 64), block>>>(x, y, rows, cols); });
  race.print();
}
