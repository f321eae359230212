// n tiles of 32 x 8 elements, each transposed. An element is four floats, 16 bytes.
void spec(const float *x, float *y, int n) {
  for (int t = 0; t < n; t++)
    for (int col = 0; col < 8; col++)
      for (int row = 0; row < 32; row++) {
        int from = t * 256 + row * 8 + col, to = t * 256 + col * 32 + row;
        for (int k = 0; k < 4; k++) y[4 * to + k] = x[4 * from + k];
      }
}
