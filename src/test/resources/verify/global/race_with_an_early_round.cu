// expect: RACE
// The last round writes what the other block writes, but the first does not.
#pragma swizzle block(2)
#pragma swizzle grid(2)
__global__ void k(int *y) {
  for (int round = blockIdx.x; round < 4; round++) {
    y[0] = round > 0; // here
    __syncthreads();
  }
}
