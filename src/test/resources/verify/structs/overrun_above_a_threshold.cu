// expect: OUT_OF_BOUNDS
// says: p_y
struct Params { int *y; int n; };

// swizzle: extent(p.y, p.n)
__global__ void kernel(Params p) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < p.n + (p.n > 1000)) p.y[i] = i;  // here
}
