// expect: OUT_OF_BOUNDS
// says: reads x[1], and x has 1 element
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i];
}

__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i];  // here
}
