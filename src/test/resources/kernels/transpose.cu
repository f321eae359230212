// A transposition through a padded tile.
void spec(const float *x, float *y, int rows, int cols) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) y[c * rows + r] = x[r * cols + c];
}

// swizzle: block(32, 8)
// swizzle: grid((cols + 31) / 32, (rows + 31) / 32)
__global__ void transpose(const float *x, float *y, int rows, int cols) {
  __shared__ float tile[32][33];
  int c = blockIdx.x * 32 + threadIdx.x, r = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    if (c < cols && r + j < rows) tile[threadIdx.y + j][threadIdx.x] = x[(r + j) * cols + c];
  __syncthreads();
  c = blockIdx.x * 32 + threadIdx.y;
  r = blockIdx.y * 32 + threadIdx.x;
  for (int j = 0; j < 32; j += 8)
    if (c + j < cols && r < rows) y[(c + j) * rows + r] = tile[threadIdx.x][threadIdx.y + j];
}
