// expect: proved
void spec(const __nv_fp8_e4m3 *x, __nv_fp8_e4m3 *y) {
  for (int i = 0; i < 128; i++) y[i] = x[i ^ 4];
  for (int i = 128; i < 160; i++) y[i] = x[i ^ 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const __nv_fp8_e4m3 *x, __nv_fp8_e4m3 *y) {
  int t = threadIdx.x;
  __nv_fp8x4_e4m3 four = ((const __nv_fp8x4_e4m3 *)x)[t];
  four.__x = __shfl_xor_sync(0xffffffff, four.__x, 1);
  ((__nv_fp8x4_e4m3 *)y)[t] = four;
  y[128 + t].__x = __shfl_xor_sync(0xffffffff, x[128 + t].__x, 1);
}
