// expect: proved
void spec(const half *x, half *y) {
  int from[] = {1, 0, 0, 0, 1, 1, 0, 2, 1, 3};
  for (int i = 0; i < 10; i++) y[i] = x[from[i]];
}

// swizzle: block(1)
// swizzle: grid(1)
__global__ void kernel(const half *x, half *y) {
  half2 a = ((const half2 *)x)[0], b = ((const half2 *)x)[1], *out = (half2 *)y;
  out[0] = __lowhigh2highlow(a);
  out[1] = __low2half2(a);
  out[2] = __high2half2(a);
  out[3] = __lows2half2(a, b);
  out[4] = __highs2half2(a, b);
}
