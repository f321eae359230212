// expect: MISALIGNED
// says: r is declared with only 4; declare it __align__(16)
// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const float4 *x, float *y) {
  float r[4];
  *(float4 *)r = x[threadIdx.x]; // here
  y[threadIdx.x] = r[1];
}
