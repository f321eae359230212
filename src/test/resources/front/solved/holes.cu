void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[(i + 1) % 32] + x[(i + 2) % 32];
}
#define KERNEL __global__ void k(const int *x, int *y)
#define lane threadIdx.x
#pragma swizzle block(32)
CASE
// case: a hole in a loop is one function
// holes: 1
KERNEL {
  int sum = 0;
  for (int k = 0; k < 2; k++) sum += __shfl_sync(FULL_MASK, x[lane], ?sw_xform(lane, warpSize, k));
  y[lane] = sum;
}
// case: a hole in a function is one function
// holes: 1
__device__ int get(int v, int k) { return __shfl_sync(FULL_MASK, v, ?sw_xform(lane, 32, k)); }
KERNEL { y[lane] = get(x[lane], 0) + get(x[lane], 1); }
// case: each use of a macro makes new holes
// holes: 2
#define GET __shfl_sync(FULL_MASK, x[lane], lane + ?choose(1, 2, 3))
KERNEL { y[lane] = GET + GET; }
// case: each instance of a template makes new holes
// holes: 2
template <int N> __device__ int get(int v) { return __shfl_sync(FULL_MASK, v, lane + ??); }
KERNEL { y[lane] = get<0>(x[lane]) + get<1>(x[lane]) + get<1>(0); }
// case: holes among the question marks of choices
// holes: 2
KERNEL {
  int v[2] = {x[(lane + 1) % 32], x[(lane + 2) % 32]};
  y[lane] = (?sw_cond(lane)?v[0]:0) + v[lane < 32 ??sw_part(2, lane):0];
}
// case: a hole in a constant at file scope
// holes: 1
const int SHIFT = ?choose(0, 1, 2);
KERNEL { y[lane] = x[(lane + SHIFT) % 32] + x[(lane + SHIFT + 1) % 32]; }
// case: a choice among shuffles
// holes: 1
KERNEL {
  int v = x[(lane + 1) % 32];
  y[lane] = v + ?choose(__shfl_xor_sync(FULL_MASK, v, 1), __shfl_sync(FULL_MASK, v, lane + 1));
}
