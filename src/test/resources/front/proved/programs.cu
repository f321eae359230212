CASE
// case: array, pointer and reference parameters
__constant__ int order[2] = {1, 0};
template <typename T, int N> __device__ __forceinline__ void get(T (&to)[N], const T *from) {
  for (int i = 0; i < N; i++) to[i] = from[order[i]];
}
__device__ void mix(const float v[], float &out, float scale = 2) { out = fmaf(v[0], scale, v[1]); }
#pragma swizzle block(1)
extern "C" __global__ void __launch_bounds__(32) k(const float *__restrict__ x, float *y) {
  float v[2];
  get(v, x);
  mix(v, y[0]);
}
void k_spec(const float *x, float *y) { y[0] = 2 * x[1] + x[0]; }
void spec(const float *x, float *y) { y[0] = 0; }
// case: a spec in C, in its own file, with the kernel's macros
//$ --spec spec.c
#define STEP 2
__global__ void k(const int *x, int *y, int n) {
  int i = blockIdx.x * 128 + threadIdx.x;
  if (i < n) y[i] = x[i * 2];
}
// file: spec.c
#include <stddef.h>
static inline int at(const int *const restrict x, size_t restrict) { return x[restrict]; }
void spec(const int *restrict x, int y[], int n) {
  for (size_t i = 0; i < (size_t)n; ++i) y[i] = at(x, i * STEP);
}
// case: directives in both spellings, with macros and constants
#define W 8
constexpr int H = 2;
// swizzle: block(W, H)  // 16 threads
#pragma swizzle grid(n / (W * H))
/* swizzle: assume(n % 16 == 0) */
#pragma swizzle extent(x, n + 1)
#undef W
__global__ void k(const int *x, int *y, int n) {
  int i = blockIdx.x * 16 + threadIdx.y * 8 + threadIdx.x;
  y[i] = x[i] + 0 * x[i + 1];
}
void spec(const int *x, int *y, int n) { for (int i = 0; i < n; i++) y[i] = x[i]; }
// case: the command line replaces directives
//$ --block 2
//$ --grid n
#pragma swizzle block(64)
#pragma swizzle grid(1)
__global__ void k(int *y, int n) { y[blockIdx.x * 2 + threadIdx.x] = 1; }
void spec(int *y, int n) { for (int i = 0; i < 2 * n; i++) y[i] = 1; }
// case: load has slices, and zeros outside the array
#pragma swizzle block(32)
__global__ void k(const int *x, int *y) {
  rc = load(x, -1, 2, 2);
  for (int r = 0; r < 4; r++) y[(r / 2 * 32 + threadIdx.x) * 2 + r % 2] = rc[r];
}
void spec(const int *x, int *y) { for (int i = 0; i < 128; i++) y[i] = i >= 1 && i <= 100 ? x[i - 1] : 0; }
// case: load uses the hardware lane
#pragma swizzle block(8, 4)
__global__ void k(const int *x, int *y) {
  int it = threadIdx.y * 8, at = threadIdx.x, s = 0;
  rc = load(x, s, 1, 1);
  y[it + at] = rc[0];
}
void spec(const int *x, int *y) { for (int i = 0; i < 32; i++) y[i] = x[i]; }
// case: accumulators have their terms' type, a condition and a finish
__device__ float halve(float v) { return v * 0.5f; }
#pragma swizzle block(1)
__global__ void k(const float *x, float *y) {
  acc dot = create_accumulator(0, halve, +, *);
  acc top = create_accumulator(x[0], identity, max);
  for (int i = 0; i < 3; i++) {
    accumulate(dot, [x[i], x[i + 1]], i != 1);
    accumulate(top, x[i]);
  }
  y[0] = dot;
  y[1] = top;
}
void spec(const float *x, float *y) {
  y[0] = 0.5f * (x[0] * x[1] + x[2] * x[3]);
  y[1] = max(x[0], max(x[1], x[2]));
}
// case: the user's own names win over the short notation
typedef int acc;
const int FULL_MASK = 1;
__device__ int load(const int *x, int a, int b, int c) { return x[a + b + c]; }
__device__ void accumulate(acc &a, int v) { a -= v; }
#pragma swizzle block(1)
__global__ void k(const int *x, int *y) {
  acc a = 0, rc;
  rc = load(x, FULL_MASK, 1, 1);
  accumulate(a, rc);
  y[0] = a;
}
void spec(const int *x, int *y) { y[0] = -x[3]; }
// case: shuffles with a width
#pragma swizzle block(32)
__global__ void k(const double *x, double *y) {
  double v = x[threadIdx.x];
  y[threadIdx.x] = __shfl_sync(FULL_MASK, v, -1, 8) + __shfl_xor_sync(~0, v, 1) +
                   __shfl_up_sync(FULL_MASK, v, 1, 4) + __shfl_down_sync(FULL_MASK, v, 2, 16);
  __syncwarp();
}
void spec(const double *x, double *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i | 7] + x[i ^ 1] + x[i % 4 ? i - 1 : i] + x[i % 16 < 14 ? i + 2 : i];
}
// case: functions as template arguments
__device__ int twice(int v) { return 2 * v; }
namespace other { __device__ int twice(int v) { return v + v + 1; } }
using Step = int (*)(int);
template <Step step> __device__ int apply(int v) { return step(v); }
template <int (*step)(int)> __device__ int again(int v) { return apply<step>(apply<step>(v)); }
#pragma swizzle block(1)
__global__ void k(const int *x, int *y) { y[0] = again<twice>(x[0]) + again<&other::twice>(x[1]); }
void spec(const int *x, int *y) { y[0] = 4 * x[0] + 4 * x[1] + 3; }
// case: range-based loops by value and by reference, nested, and with jumps
struct Tile { int cells[2][2]; };
#pragma swizzle block(1)
__global__ void k(const int *x, int *y) {
  Tile tile;
  int at = 0, sum = 0;
  for (auto &row : tile.cells)
    for (int &cell : row) cell = x[at++];
  for (const auto &row : tile.cells) {
    for (int cell : row) {
      if (at++ == 5) continue;
      cell *= 2;
      sum += cell;
    }
  }
  y[0] = sum + tile.cells[0][0];
}
void spec(const int *x, int *y) { y[0] = 3 * x[0] + 2 * x[2] + 2 * x[3]; }
// case: all dynamic shared arrays are one memory
//$ --extent words=32
__device__ unsigned lowByte(int word) { extern __shared__ unsigned char bytes[]; return bytes[4 * word]; }
__device__ void put(unsigned v) { extern __shared__ unsigned words[]; words[threadIdx.x] = v; }
#pragma swizzle block(32)
__global__ void k(const unsigned *x, unsigned *y) {
  extern __shared__ unsigned words[];
  put(x[threadIdx.x]);
  __syncthreads();
  y[threadIdx.x] = words[threadIdx.x ^ 1] + lowByte(31 - threadIdx.x);
}
void spec(const unsigned *x, unsigned *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i ^ 1] + (x[31 - i] & 255);
}
// case: constructors, called in each way, set members in the order of their declaration
struct Span {
  int low, high;
  Span() = default;
  __device__ Span(int low, int length) : high{this->low + length}, low(low) {}
  __device__ Span(int only) { low = high = only; }
};
struct Outer {
  Span span;
  __device__ explicit Outer(int v) : span(v, 1) {}
};
__device__ Span unit(int v) { return {v, 1}; }
#pragma swizzle block(1)
__global__ void k(const int *x, int *y) {
  Span a(x[0], x[1]), b = x[0], c{x[0], 2}, d, e(a), all[2] = {x[1], {x[1], 3}};
  d = Span(x[0], 4);
  Span made[] = {a, b, c, d, e, all[0], all[1], unit(x[0]), Outer(x[1]).span};
  for (int i = 0; i < 9; i++) y[i] = made[i].high;
}
void spec(const int *x, int *y) {
  int p = x[0], q = x[1], high[] = {p + q, p, p + 2, p + 4, p + q, q, q + 3, p + 1, q + 1};
  for (int i = 0; i < 9; i++) y[i] = high[i];
}
// case: a vector's bits copied into a struct and back
template <class T> struct alignas(16) Lanes {
  T at[16 / sizeof(T)];
  __device__ explicit Lanes(uint4 raw) { memcpy(&at, &raw, sizeof raw); }
  __device__ uint4 raw() const { uint4 out; memcpy(&out, at, sizeof(out)); return out; }
};
#pragma swizzle block(2)
__global__ void k(const float *x, float *y) {
  Lanes<float> v(((const uint4 *)x)[threadIdx.x]);
  for (float &one : v.at) one *= 2;
  ((uint4 *)y)[threadIdx.x] = v.raw();
}
void spec(const float *x, float *y) { for (int i = 0; i < 8; i++) y[i] = x[i] + x[i]; }
