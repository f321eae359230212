// Baselines for specs/conv1d.c.
#include "harness.cuh"
#include "weights.cuh"
#ifndef K
#define K CASE_SIZE
#endif

// swizzle: block(256)
// swizzle: grid(n / 256)
// swizzle: assume(n % 256 == 0)
template <bool CONSTANT>
__global__ void direct(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float weights[K], sum = 0;
  get_weights<CONSTANT, K>(weights, w);
#pragma unroll
  for (int k = 0; k < K; k++) sum += weights[k] * x[i + k];
  y[i] = sum;
}

// swizzle: block(256)
// swizzle: grid(n / 256)
// swizzle: assume(n % 256 == 0)
template <bool CONSTANT>
__global__ void staged(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y, int n) {
  __shared__ float span[256 + K - 1];
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  span[t] = x[i];
  if (t < K - 1) span[t + 256] = x[i + 256];
  __syncthreads();
  float weights[K], sum = 0;
  get_weights<CONSTANT, K>(weights, w);
#pragma unroll
  for (int k = 0; k < K; k++) sum += weights[k] * span[t + k];
  y[i] = sum;
}

// Four outputs a thread. The inputs past its own four come from more loads, or from the next lanes.
// swizzle: block(256)
// swizzle: grid(n / 1024)
// swizzle: assume(n % 1024 == 0)
template <bool CONSTANT, bool SHUFFLE>
__global__ void vector(const float *__restrict__ x, const float *__restrict__ w, float *__restrict__ y, int n) {
  int i = 4 * (blockIdx.x * 256 + threadIdx.x), lane = threadIdx.x % 32;
  float weights[K], in[K + 3], beyond[4], sums[4] = {0, 0, 0, 0};
  get_weights<CONSTANT, K>(weights, w);
  get4<float4, float>(in, x + i);
  if (SHUFFLE) {
#pragma unroll
    for (int e = 0; e < 4; e++) beyond[e] = 4 * lane + e < K - 1 ? x[i + 128 + e] : 0.0f;
  }
#pragma unroll
  for (int j = 4; j < K + 3; j++) {
    if (SHUFFLE) in[j] = __shfl_sync(0xffffffff, lane < j / 4 ? beyond[j % 4] : in[j % 4], lane + j / 4);
    else if (j < (K + 3) / 4 * 4) {
      if (j % 4 == 0) get4<float4, float>(in + j, x + i + j);
    } else if (j == K + 2 && j % 2 == 0) in[j] = x[i + j];
    else if (j % 2 == 0) get2(in + j, x + i + j);
  }
#pragma unroll
  for (int j = 0; j < 4 * K; j++) sums[j % 4] += weights[j / 4] * in[j / 4 + j % 4];
  put4<float4, float>(y + i, sums);
}

int main() {
  int n = harness::WORDS;
  harness::Race<float> race(harness::ROUNDED, n);
  const float *x = race.input(n + K - 1), *w = race.input(K);
  float *y = race.out;
  harness::check(cudaMemcpyToSymbol(constant_weights, w, K * sizeof(float), 0, cudaMemcpyDeviceToDevice));
  race.ours(conv1d_fast_accepts(x, w, y, n), [&] { return conv1d_fast_launch(x, w, y, n); });
  race.baseline("direct<1>", [&] { direct<true><<<n / 256, 256>>>(x, w, y, n); });
  race.baseline("staged<1>", [&] { staged<true><<<n / 256, 256>>>(x, w, y, n); });
  race.baseline("vector<0,0>", [&] { vector<false, false><<<n / 1024, 256>>>(x, w, y, n); });
  race.baseline("vector<1,0>", [&] { vector<true, false><<<n / 1024, 256>>>(x, w, y, n); });
  race.baseline("vector<1,1>", [&] { vector<true, true><<<n / 1024, 256>>>(x, w, y, n); });
  race.print();
}
