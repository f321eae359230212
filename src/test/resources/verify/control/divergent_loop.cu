// expect: proved
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i] * (i / 2 + i % 2);
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int s = 0;
  for (int k = 0;; k++) {
    if (k == t) break;
    if (k % 2) continue;
    s += x[t];
  }
  y[t] = s;
}
