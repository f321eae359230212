// Baselines for specs/polymul.c.
#include "harness.cuh"
#include "vectors.cuh"
#ifndef D
#define D CASE_SIZE
#endif

// A thread makes coefficients k and D + k, which together have D terms.
// swizzle: block(128)
// swizzle: grid(n * D / 128)
// swizzle: assume(n % 4 == 0)
__global__ void staged(const unsigned *__restrict__ a, const unsigned *__restrict__ b, unsigned *__restrict__ c, int n) {
  __shared__ __align__(16) unsigned left[128];
  __shared__ unsigned right[256];
  int t = threadIdx.x, k = t % D, i = blockIdx.x * 128 + t;
  left[t] = a[i];
  // Two copies side by side, so that no index wraps.
  unsigned *twice = right + 2 * (t - k) + k;
  twice[0] = twice[D] = b[i];
  __syncthreads();
  unsigned low = 0, both = 0;
#pragma unroll
  for (int j = 0; j < D; j++) {
    both ^= left[t - k + j] & twice[D - j];
    if (j == k) low = both;
  }
  c[2 * i - k] = low;
  c[2 * i - k + D] = low ^ both;
}

// D / C lanes share a product. Each multiplies whole blocks of C coefficients, and at the end passes
// the upper halves of its sums to the next lane.
// swizzle: block(128)
// swizzle: grid(n * D / (128 * C))
// swizzle: assume(n % 32 == 0)
template <int C>
__global__ void blocks(const unsigned *__restrict__ a, const unsigned *__restrict__ b, unsigned *__restrict__ c, int n) {
  constexpr int LANES = D / C;
  int t = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % LANES;
  unsigned left[C], right[C], low[2 * C] = {}, both[2 * C] = {};
#pragma unroll
  for (int i = 0; i < C; i += 4) {
    get4<uint4, unsigned>(left + i, a + t * C + i);
    get4<uint4, unsigned>(right + i, b + t * C + i);
  }
#pragma unroll
  for (int step = 0; step < LANES; step++) {
    unsigned p[C], q[C];
#pragma unroll
    for (int i = 0; i < C; i++) {
      p[i] = __shfl_sync(0xffffffff, left[i], step, LANES);
      q[i] = step == 0 ? right[i] : __shfl_sync(0xffffffff, right[i], lane - step, LANES);
    }
#pragma unroll
    for (int term = 0; term < C * C; term++) both[term / C + term % C] ^= p[term / C] & q[term % C];
#pragma unroll
    for (int i = 0; i < 2 * C; i++) low[i] = step == 0 || step == lane ? both[i] : low[i];
  }
#pragma unroll
  for (int i = 0; i < C - 1; i++) {
    unsigned low_carry = __shfl_sync(0xffffffff, low[C + i], lane - 1, LANES);
    both[i] ^= __shfl_sync(0xffffffff, both[C + i], lane - 1, LANES);
    if (lane > 0) low[i] ^= low_carry;
  }
#pragma unroll
  for (int i = 0; i < C; i++) both[i] ^= low[i];
  unsigned *out = c + (2 * t - lane) * C;
#pragma unroll
  for (int i = 0; i < C; i += 4) {
    put4<uint4, unsigned>(out + i, low + i);
    put4<uint4, unsigned>(out + D + i, both + i);
  }
}

int main() {
  int n = harness::WORDS / (2 * D);
  harness::Race<unsigned> race(harness::EXACT, 2 * D * n);
  const unsigned *a = race.input(D * n), *b = race.input(D * n);
  unsigned *c = race.out;
  race.ours(polymul_fast_accepts(a, b, c, n), [&] { return polymul_fast_launch(a, b, c, n); });
  race.baseline("staged", [&] { staged<<<n * D / 128, 128>>>(a, b, c, n); });
  race.baseline("blocks<4>", [&] { blocks<4><<<n * D / 512, 128>>>(a, b, c, n); });
  race.baseline("blocks<8>", [&] { blocks<8><<<n * D / 1024, 128>>>(a, b, c, n); });
  race.print();
}
