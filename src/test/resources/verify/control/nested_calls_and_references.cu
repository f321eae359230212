// expect: proved
__device__ int add(int a, int b) { return a + b; }
__device__ void grow(int &a, int b) { a = add(a, b); }
void spec(const int *x, int *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i] * 3;
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int t = threadIdx.x;
  int v = x[t];
  grow(v, add(v, add(v, 0)));
  y[t] = v;
}
