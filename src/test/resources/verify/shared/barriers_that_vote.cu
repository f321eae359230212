// expect: proved
void spec(const int *x, int *y) {
  int any = 0;
  for (int i = 0; i < 40; i++) any |= x[i] == 7;
  for (int i = 0; i < 40; i++) y[i] = x[39 - i];
  y[40] = 14;
  y[41] = 1;
  y[42] = 0;
  y[43] = any;
}

// swizzle: block(64)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  if (t >= 40) return;
  __shared__ int s[40];
  s[t] = x[t];
  y[40] = __syncthreads_count(t % 3 == 0);
  y[t] = s[39 - t];
  y[41] = __syncthreads_and(t < 40);
  y[42] = __syncthreads_and(t < 39);
  y[43] = __syncthreads_or(x[t] == 7);
}
