// n vectors of 32 floats, each times the Hadamard matrix, unscaled. Entry (row, col) of the matrix
// is -1 where row & col has an odd number of bits, and 1 elsewhere.
void spec(const float *x, float *y, int n) {
  for (int t = 0; t < n; t++)
    for (int row = 0; row < 32; row++) {
      float sum = 0;
      for (int col = 0; col < 32; col++) {
        float term = x[t * 32 + col];
        for (int bits = row & col; bits != 0; bits &= bits - 1) term = -term;
        sum += term;
      }
      y[t * 32 + row] = sum;
    }
}
