// expect: proved
void spec(const float *x, float *y) {
  float most = x[0];
  if (x[1] > 0) most = fmaxf(most, x[2]);
  y[0] = x[3] - most;
}

// swizzle: block(1)
// swizzle: grid(1)
__global__ void kernel(const float *x, float *y) {
  y[0] = -fmaxf(x[1] > 0 ? x[2] : -INFINITY, x[0]) + x[3];
}
