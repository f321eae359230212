// expect: WRONG_RESULT
// says: the spec leaves it alone
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) y[2 * i] = x[i];
}

__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[2 * i] = x[i];
  if (i < n - 1) y[2 * i + 1] = 0;  // here
}
