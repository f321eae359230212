#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#pragma swizzle block(64)
CASE
void spec(const int *x, int *y, int n) {
  for (int b = 0; b * 64 < n; b++) y[b] = 0;
  for (int i = 0; i < n; i++) y[i / 64] += x[i];
}
// case: dynamic shared memory behind a conversion operator
//$ --kernel sum<int, 64>
//$ --extent raw=64
template <class T> struct Scratch {
  __device__ inline operator T *() { extern __shared__ int raw[]; return (T *)raw; }
  __device__ inline operator const T *() const { extern __shared__ int raw[]; return (T *)raw; }
};
template <> struct Scratch<double> {
  __device__ operator double *() { extern __shared__ double wide[]; return wide; }
};
template <class T, unsigned THREADS> __global__ void sum(const T *x, T *y, int n) {
  cg::thread_block block = cg::this_thread_block();
  T *part = Scratch<T>();
  unsigned t = threadIdx.x, i = blockIdx.x * THREADS + t;
  part[t] = i < n ? x[i] : 0;
  for (unsigned s = THREADS / 2; s > 0; s >>= 1) {
    cg::sync(block);
    if (t < s) part[t] += part[t + s];
  }
  if (t == 0) y[blockIdx.x] = part[0];
}
// case: shared memory from a member function, and a volatile tail
//$ --extent raw=64
template <class T> struct Scratch { __device__ T *get() { extern __shared__ T raw[]; return raw; } };
__device__ void tail(volatile int *part, int t) {
  for (int s = 32; s > 0; s /= 2) { int v = t < s ? part[t] + part[t + s] : 0; __syncwarp(); if (t < s) part[t] = v; __syncwarp(); }
}
__global__ void sum(const int *x, int *y, int n) {
  Scratch<int> scratch;
  int *part = scratch.get(), i = blockIdx.x * blockDim.x + threadIdx.x;
  part[threadIdx.x] = i < n ? x[i] : 0;
  __syncthreads();
  if (threadIdx.x < 32) tail(part, threadIdx.x);
  if (threadIdx.x == 0) y[blockIdx.x] = *part;
}
// case: tiles of cooperative groups
template <unsigned N> __device__ int fold(cg::thread_block_tile<N> tile, int v) {
  for (int by = tile.size() / 2; by > 0; by /= 2) v += tile.shfl_down(v, by);
  return v;
}
__global__ void sum(const int *x, int *y, int n) {
  __shared__ int part[4];
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  size_t i = cg::this_grid().thread_rank();
  int v = fold(tile, i < n ? x[i] : 0);
  if (tile.thread_rank() == 0) part[tile.meta_group_rank()] = v;
  block.sync();
  if (block.thread_rank() == 0) y[block.group_index().x] = part[0] + part[1] + part[2] + part[3];
}
// case: reductions and scans of the library, and a streaming store
__global__ void sum(const int *x, int *y, int n) {
  using namespace cooperative_groups;
  __shared__ int part[2];
  thread_block_tile<32> warp = tiled_partition<32>(this_thread_block());
  int i = __mul24(blockIdx.x, 64) + threadIdx.x, v = i < n ? __ldcs(x + i) : 0;
  if (warp.meta_group_rank() == 0) part[0] = reduce(warp, v, plus<int>{});
  else part[1] = warp.shfl(exclusive_scan(warp, v) + v, 31);
  this_thread_block().sync();
  if (threadIdx.x < 2) {
    int total = __reduce_add_sync(3, part[threadIdx.x]);
    if (threadIdx.x == 0 && y != nullptr) __stcs(y + blockIdx.x, total);
  }
}
// case: a functor, with assertions and printing
template <typename T> struct Add {
  static constexpr T zero = 0;
  __device__ __forceinline__ T operator()(const T &a, const T &b) const { return a + b; }
};
template <typename Op, typename T> __device__ T all(T v) {
  for (int m = warpSize / 2; m; m >>= 1) v = Op()(v, __shfl_xor_sync(~0u, v, m));
  return v;
}
__global__ void __launch_bounds__(64, 2) sum(const int *__restrict__ x, int *y, int n) {
  static __shared__ int part[2];
  assert(blockDim.x == 64 && "two warps");
  const auto i = blockIdx.x * blockDim.x + threadIdx.x;
  if (n < 0) { printf("%s: bad " "size %d\n", __func__, n); __trap(); }
  Add<int> add;
  part[threadIdx.x >> 5] = all<Add<int>>(i < n ? x[i] : add.zero);
  __syncthreads();
  y[blockIdx.x] = add(part[0], part[1]);
}
// case: a ballot gives the mask of a ragged warp
__global__ void sum(const int *x, int *y, int n) {
  __shared__ int total;
  int i = blockIdx.x * 64 + threadIdx.x;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  unsigned mask = __ballot_sync(0xffffffff, i < n);
  if (i < n) {
    int v = __reduce_add_sync(mask, x[i]);
    if (threadIdx.x % 32 == 31 - __clz(mask)) atomicAdd(&total, v);
  }
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = total;
}
