// expect: UNDEFINED_VALUE
// says: block 1
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[0];
}

__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ int s;  // here
  if (i == 0) s = x[0];
  __syncthreads();
  if (i < n) y[i] = s;
}
