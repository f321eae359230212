// swizzle: block(64)
// swizzle: grid(2)
__global__ void block_sum(const int *x, int *y, int n) {
  __shared__ int partial[2];
  int tid = threadIdx.x;
  int lane = tid % 32;
  int warp = tid / 32;
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + tid; i < n; i += gridDim.x * blockDim.x) sum += x[i];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffff, sum, d);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (tid < 2) {
    sum = partial[lane];
    sum += __shfl_xor_sync(0x3, sum, 1);
    if (lane == 0) atomicAdd(&y[0], sum);
  }
}

void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[0] += x[i];
}
