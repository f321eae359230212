// n matrices of 32 x 32 bits, a row to a word, each transposed.
void spec(const unsigned *x, unsigned *y, int n) {
  for (int t = 0; t < n; t++)
    for (int col = 0; col < 32; col++) {
      unsigned word = 0;
      for (int row = 0; row < 32; row++) word |= (x[t * 32 + row] >> col & 1) << row;
      y[t * 32 + col] = word;
    }
}
