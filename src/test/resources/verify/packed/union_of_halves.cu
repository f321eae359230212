// expect: proved
void spec(const half *x, half *y) {
  for (int i = 0; i < 64; i++) y[i] = x[i ^ 3];
}

union Pair { half parts[2]; unsigned bits; };

__device__ Pair swapped(const half *from) { return {{from[1], from[0]}}; }

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const half *x, half *y) {
  int t = threadIdx.x;
  __shared__ Pair tile[32];
  Pair own;
  own.bits = __shfl_xor_sync(0xffffffff, swapped(x + 2 * t).bits, 1);
  tile[t] = own;
  y[2 * t] = tile[t].parts[0];
  y[2 * t + 1] = tile[t].parts[1];
}
