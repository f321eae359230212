// expect: proved
// assumes: the inputs are those on which the spec is defined
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i] / x[i + 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  y[t] = x[t] / x[t + 1];
}
