// expect: proved
void spec(const nv_bfloat16 *x, nv_bfloat16 *y) {
  int from[] = {1, 0, 0, 0, 1, 1, 0, 2, 1, 3};
  for (int i = 0; i < 10; i++) y[i] = x[from[i]];
}

// swizzle: block(1)
// swizzle: grid(1)
__global__ void kernel(const nv_bfloat16 *x, nv_bfloat16 *y) {
  nv_bfloat162 a = ((const nv_bfloat162 *)x)[0], b = ((const nv_bfloat162 *)x)[1], *out = (nv_bfloat162 *)y;
  out[0] = __lowhigh2highlow(a);
  out[1] = __low2bfloat162(a);
  out[2] = __high2bfloat162(a);
  out[3] = __lows2bfloat162(a, b);
  out[4] = __highs2bfloat162(a, b);
}
