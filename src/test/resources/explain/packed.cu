__device__ void exchange(unsigned *r) {
  r[1] = __shfl_xor_sync(0xffffffff, r[0], 1);
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void interleave(const unsigned char *x, unsigned *y, int n) {
  unsigned r[2];
  r[0] = reinterpret_cast<const unsigned *>(x)[threadIdx.x];
  exchange(r);
  y[threadIdx.x] = __byte_perm(r[0], r[1], 0x5140);
}
