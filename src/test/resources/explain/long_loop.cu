// swizzle: block(32)
// swizzle: grid(1)
__global__ void rotate(const int *x, int *y, int n) {
  int lane = threadIdx.x;
  int v = x[lane];
  for (int k = 0; k < ROUNDS; k++) {
    v = __shfl_sync(0xffffffff, v, lane + 1);
    // With -DFAULT=k, lane 3 then reads a lane that takes no part.
    if (k == FAULT && lane < 4) v = __shfl_sync(0xf, v, lane + 1);
  }
  y[lane] = v;
}
