// Prints the first GPU's architecture and name, or exits with 4.
#include <stdio.h>

int main() {
  cudaDeviceProp device;
  cudaError_t status = cudaGetDeviceProperties(&device, 0);
  if (status != cudaSuccess) {
    puts(cudaGetErrorString(status));
    return 4;
  }
  printf("sm_%d%d %s\n", device.major, device.minor, device.name);
}
