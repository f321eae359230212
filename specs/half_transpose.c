// n tiles of 8 x 8 halves, each transposed.
#include <cuda_fp16.h>

void spec(const half *x, half *y, int n) {
  for (int t = 0; t < n; t++)
    for (int row = 0; row < 8; row++)
      for (int col = 0; col < 8; col++) y[t * 64 + col * 8 + row] = x[t * 64 + row * 8 + col];
}
