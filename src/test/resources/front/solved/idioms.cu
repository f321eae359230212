CASE
// case: members, groups, null pointers and halves survive emission
// holes: 1
struct Row { const half *at; __device__ const half &operator[](int i) const { return at[i]; } };
struct Twice { __device__ float operator()(float v) const { return __fadd_rn(v, v); } };
#pragma swizzle block(32)
__global__ void k(const half *x, float *y) {
  auto warp = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  Row row{x};
  int lane = __mul24(threadIdx.x, 1);
  assert(lane < 32);
  if (lane == 40) printf("%d\n", lane);
  float v = row[threadIdx.x];
  if (y != nullptr) y[lane] = Twice()(warp.shfl(v, ?sw_xform(lane, 32)));
}
void spec(const half *x, float *y) { for (int i = 0; i < 32; i++) y[i] = 2 * (float)x[i ^ 1]; }
