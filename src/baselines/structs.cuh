// Three ways for a thread to get whole structs of S words.
#pragma once
#include <cub/block/block_load.cuh>

#include "harness.cuh"
#include "vectors.cuh"
#ifndef S
#define S CASE_SIZE
#endif

// A whole number of blocks for every kernel.
constexpr int STRUCTS = harness::WORDS / S / 1024 * 1024;

__device__ __forceinline__ void get_one(int *fields, const int *x, int i) {
  const int *in = x + i * S;
#pragma unroll
  for (int f = 0; f < S; f++) fields[f] = in[f];
}

// Structs 4 * i to 4 * i + 3. The loads are wide, but a warp's lie S vectors apart.
__device__ __forceinline__ void get_four(int *fields, const int *x, int i) {
  const int *in = x + 4 * i * S;
#pragma unroll
  for (int v = 0; v < S; v++) get4<int4, int>(fields + 4 * v, in + 4 * v);
}

__device__ __forceinline__ void get_with_cub(int (&fields)[S], const int *x) {
  using Load = cub::BlockLoad<int, 256, S, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ Load::TempStorage staging;
  Load(staging).Load(x + blockIdx.x * 256 * S, fields);
}
