// expect: refused
// says: operations on data for the threads of a block; is a loop endless?
__global__ void k(int *y, int n) {
  while (n > 0) { // here
    for (int i = 0; i < 100; i++) y[threadIdx.x]++;
    __syncthreads();
  }
}
