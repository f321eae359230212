// expect: proved
void spec(const double *x, double *y) {
  for (int i = 0; i < 32; i++) y[i] = x[i] + x[i ^ 1];
}

// swizzle: block(32)
// swizzle: grid(1)
__global__ void kernel(const double *x, double *y) {
  double own = x[threadIdx.x];
  int high = __shfl_xor_sync(0xffffffff, __double2hiint(own), 1);
  int low = __shfl_xor_sync(0xffffffff, __double2loint(own), 1);
  y[threadIdx.x] = own + __hiloint2double(high, low);
}
