// swizzle: block(16, 4)
// swizzle: grid((cols + 15) / 16, (rows + 15) / 16)
__global__ void tile_transpose(const float *x, float *y, int rows, int cols) {
  __shared__ float tile[16][17];
  int tx = threadIdx.x;
  int top = blockIdx.y * 16;
  int left = blockIdx.x * 16;
  for (int j = threadIdx.y; j < 16; j += 4) {
    if (top + j < rows && left + tx < cols) tile[j][tx] = x[(top + j) * cols + left + tx];
  }
  __syncthreads();
  for (int j = threadIdx.y; j < 16; j += 4) {
    if (left + j < cols && top + tx < rows) y[(left + j) * rows + top + tx] = tile[tx][j];
  }
}

void spec(const float *x, float *y, int rows, int cols) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) y[c * rows + r] = x[r * cols + c];
}
