// A sum by a grid-stride loop, shuffles, shared memory and one atomic for each block.
void spec(const float *x, float *total, int n) {
  for (int i = 0; i < n; i++) *total += x[i];
}

__device__ float warp_sum(float v) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
  return v;
}

// swizzle: block(256)
// swizzle: grid(min((n + 255) / 256, 8))
__global__ void reduce(const float *x, float *total, int n) {
  __shared__ float partial[8];
  float v = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v += x[i];
  v = warp_sum(v);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = v;
  __syncthreads();
  if (threadIdx.x < 32) {
    v = warp_sum(threadIdx.x < 8 ? partial[threadIdx.x] : 0.0f);
    if (threadIdx.x == 0) atomicAdd(total, v);
  }
}
