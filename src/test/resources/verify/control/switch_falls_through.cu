// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = i % 4 == 0 ? x[i] + 3 : i % 4 == 1 ? x[i] + 2 : -x[i];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int v = x[t];
  switch (t % 4) {
    case 0: v += 1;
    case 1: v += 2; break;
    default: v = -v;
  }
  y[t] = v;
}
