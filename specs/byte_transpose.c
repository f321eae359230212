// n tiles of 4 x 4 bytes, each transposed.
void spec(const unsigned char *x, unsigned char *y, int n) {
  for (int t = 0; t < n; t++)
    for (int row = 0; row < 4; row++)
      for (int col = 0; col < 4; col++) y[t * 16 + col * 4 + row] = x[t * 16 + row * 4 + col];
}
