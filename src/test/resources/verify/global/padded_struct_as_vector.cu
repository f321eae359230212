// expect: proved
struct __align__(16) Point { float a, b, c; };
void spec(const Point *x, Point *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const Point *x, Point *y) {
  int t = threadIdx.x;
  ((float4 *)y)[t] = ((const float4 *)x)[t];
}
