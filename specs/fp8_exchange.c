// n tiles of 2 rows by 16 columns of FP8 values, each held by 4 lanes q in 8 bytes b: from the order
// in which one tensor-core product leaves them to the order in which the next one reads them.
#include <cuda_fp8.h>

void spec(const __nv_fp8_e4m3 *x, __nv_fp8_e4m3 *y, int n) {
  for (int t = 0; t < n; t++) {
    __nv_fp8_e4m3 tile[2][16];
    for (int q = 0; q < 4; q++)
      for (int b = 0; b < 8; b++) tile[b / 2 % 2][8 * (b / 4) + 2 * q + b % 2] = x[t * 32 + q * 8 + b];
    for (int q = 0; q < 4; q++)
      for (int b = 0; b < 8; b++) y[t * 32 + q * 8 + b] = tile[b / 4][4 * q + b % 4];
  }
}
