CASE
// case: a view with member functions, in a tiled transpose
//$ --block 8,4
//$ --grid (w + 7) / 8, (h + 7) / 8
template <class T> class View {
 public:
  T *data;
  int pitch;
  __device__ T &operator()(int row, int column) const { return data[index(row, column)]; }
  __device__ View<T> below(int rows) const { return View<T>{&(*this)(rows, 0), this->pitch}; }
 private:
  __device__ int index(int row, int column) const { return row * pitch + column; }
};
__global__ void k(const float *x, float *y, int w, int h) {
  enum { TILE = 8 };
  __shared__ float tile[TILE][TILE + 1];
  View<const float> from = {x, w};
  View<float> to{y, h};
  int c = blockIdx.x * TILE, r = blockIdx.y * TILE, t = threadIdx.x;
  for (int j = threadIdx.y; j < TILE; j += blockDim.y)
    if (c + t < w && r + j < h) tile[j][t] = from.below(r)(j, c + t);
  __syncthreads();
  for (int j = threadIdx.y; j < TILE; j += blockDim.y)
    if (c + j < w && r + t < h) to(c + j, r + t) = tile[t][j];
}
void spec(const float *x, float *y, int w, int h) {
  for (int r = 0; r < h; r++) for (int c = 0; c < w; c++) y[c * h + r] = x[r * w + c];
}
// case: operators on vectors and packs, in a grid-stride loop
//$ --grid 2
//$ --block 32
inline __host__ __device__ float4 operator*(float s, float4 a) { return make_float4(s * a.x, s * a.y, s * a.z, s * a.w); }
inline __device__ float4 &operator+=(float4 &a, const float4 &b) { a.x += b.x; a.y += b.y; a.z += b.z; a.w += b.w; return a; }
template <class T, int N> struct alignas(16) Pack {
  T item[N];
  __device__ T &operator[](int at) { return item[at]; }
  __device__ const T &operator[](int at) const { return item[at]; }
  __device__ void twice() { for (int at = 0; at < N; at++) item[at] = __fadd_rn(item[at], (*this)[at]); }
};
__global__ void k(const float *x, float *y, float a, size_t n) {
  for (size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    auto pack = reinterpret_cast<const Pack<float, 4> *>(x)[i];
    pack.twice();
    const auto &fixed = pack;
    ((float4 *)y)[i] += a * make_float4(pack[0], pack[1], fixed[2], __fmul_rn(fixed[3], 1));
  }
}
void spec(const float *x, float *y, float a, size_t n) { for (size_t i = 0; i < 4 * n; i++) y[i] += 2 * a * x[i]; }
// case: null pointers
__device__ float biased(float v, const float *bias = nullptr) { return bias ? v + *bias : v; }
__global__ void k(const float *x, float *y) {
  const float *bias = threadIdx.x % 2 ? x : NULL, *none = 0;
  y[threadIdx.x] = biased(biased(biased(x[1], bias), nullptr)) + (none == nullptr && bias != 0);
}
void spec(const float *x, float *y) { for (int i = 0; i < 128; i++) y[i] = x[1] + (i % 2 ? x[0] + 1 : 0); }
// case: halves convert through float
__global__ void k(const half *x, half *y, __nv_bfloat16 *z) {
  if (threadIdx.x > 0) return;
  float2 pair = __half22float2(*(const half2 *)x);
  y[0] = __float2half_rn(pair.x * pair.y);
  y[1] = x[0];
  y[1] += x[1];
  z[0] = (float)x[1];
  y[2] = 1.5; y[3] = 65520.0f; y[4] = -6e-8f; y[5] = 2049; z[1] = 1.01171875f;
  y[6] = (float)__ushort_as_half(3) * 2;
}
void spec(const half *x, half *y, __nv_bfloat16 *z) {
  y[0] = (half)((float)x[1] * __half2float(x[0]));
  y[1] = __hadd(x[1], x[0]);
  z[0] = __float2bfloat16(x[1]);
  unsigned short bits[] = {0x3e00, 0x7c00, 0x8001, 0x6800, 6};
  for (int i = 0; i < 5; i++) y[2 + i] = __ushort_as_half(bits[i]);
  z[1] = __ushort_as_bfloat16(0x3f82);
}
// case: library functions on known values
__global__ void k(int *y) {
  y[0] = __mul24(0x7fffffff, 5); y[1] = __umul24(0x1000002, 3); y[2] = __mulhi(-2, 3);
  y[3] = __sad(-3, 4, 1); y[4] = __dp4a(0x01ff, 0x0203, 10); y[5] = __funnelshift_lc(1, 2, 40);
  y[6] = __funnelshift_rc(1, 2, 32); y[7] = __float2int_rn(2.5f); y[8] = roundf(-2.5f);
  y[9] = 1e6 * erf(0.5); y[10] = __reduce_max_sync(~0u, threadIdx.x % 32); y[11] = fmodf(-7, 4);
}
void spec(int *y) {
  const int right[] = {-5, 6, -1, 8, 9, 1, 2, 2, -3, 520499, 31, -3};
  for (int i = 0; i < 12; i++) y[i] = right[i];
}
// case: a softmax of one row for each warp
//$ --block 32
//$ --grid 1
//$ --assume n <= 64
__global__ void k(const float *x, float *y, int n) {
  float top = x[0], sum = 0;
  for (int i = threadIdx.x; i < n; i += 32) top = fmaxf(top, x[i]);
  for (int m = 16; m > 0; m >>= 1) top = fmaxf(top, __shfl_xor_sync(0xffffffff, top, m, 32));
  for (int i = threadIdx.x; i < n; i += 32) sum += expf(x[i] - top);
  for (int m = 16; m > 0; m >>= 1) sum += __shfl_xor_sync(0xffffffff, sum, m, 32);
  for (int i = threadIdx.x; i < n; i += 32) y[i] = expf(x[i] - top) / sum;
}
void spec(const float *x, float *y, int n) {
  float top = x[0], sum = 0;
  for (int i = 0; i < n; i++) top = fmaxf(top, x[i]);
  for (int i = 0; i < n; i++) sum += expf(x[i] - top);
  for (int i = 0; i < n; i++) y[i] = expf(x[i] - top) / sum;
}
// case: directives in documentation comments, optional macro arguments and tests for files
#if __has_include("there.h") && !__has_include("missing.h")
#define SUM(a, ...) a __VA_OPT__(+ (__VA_ARGS__))
#endif
/// swizzle: block(2)
/** swizzle: grid(3) */
__global__ void k(int *y) { y[0] = SUM(blockDim.x) * SUM(gridDim.x, 4); }
void spec(int *y) { y[0] = 13 - 3; }
// file: there.h
int unused;
