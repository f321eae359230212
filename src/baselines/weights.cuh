// A filter's weights. The specs pass a pointer. A copy in constant memory costs a kernel no loads
// and no registers, so the baselines are timed with one too, made before the clock starts.
#pragma once
#include "vectors.cuh"

__constant__ float constant_weights[128];

template <bool CONSTANT, int COUNT>
__device__ __forceinline__ void get_weights(float *weights, const float *w) {
#pragma unroll
  for (int k = 0; k < COUNT; k++) {
    if (CONSTANT) weights[k] = constant_weights[k];
    else if (k >= COUNT / 4 * 4) weights[k] = w[k];
    else if (k % 4 == 0) get4<float4, float>(weights + k, w + k);
  }
}
