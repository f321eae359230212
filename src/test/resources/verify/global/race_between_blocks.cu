// expect: RACE
// says: nothing orders two blocks
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i += 128) y[0] += x[i];
}

__global__ void kernel(const int *x, int *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) y[0] += x[i];  // here
}
