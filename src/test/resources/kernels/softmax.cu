// A softmax of each row by one warp.
void spec(const float *x, float *y, int rows, int cols) {
  for (int r = 0; r < rows; r++) {
    float top = -INFINITY, sum = 0;
    for (int c = 0; c < cols; c++) top = fmaxf(top, x[r * cols + c]);
    for (int c = 0; c < cols; c++) sum += expf(x[r * cols + c] - top);
    for (int c = 0; c < cols; c++) y[r * cols + c] = expf(x[r * cols + c] - top) / sum;
  }
}

// swizzle: block(128)
// swizzle: grid((rows + 3) / 4)
__global__ void softmax(const float *x, float *y, int rows, int cols) {
  int lane = threadIdx.x % 32, r = blockIdx.x * 4 + threadIdx.x / 32;
  if (r >= rows) return;
  float top = -INFINITY, sum = 0;
  for (int c = lane; c < cols; c += 32) top = fmaxf(top, x[r * cols + c]);
  for (int d = 16; d > 0; d /= 2) top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, d));
  for (int c = lane; c < cols; c += 32) sum += expf(x[r * cols + c] - top);
  for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(0xffffffff, sum, d);
  for (int c = lane; c < cols; c += 32) y[r * cols + c] = expf(x[r * cols + c] - top) / sum;
}
