// The 32 column sums of each of n tiles of 32 x 32 floats.
void spec(const float *x, float *y, int n) {
  for (int i = 0; i < 32 * n; i++) {
    float sum = 0;
    for (int row = 0; row < 32; row++) sum += x[i / 32 * 1024 + row * 32 + i % 32];
    y[i] = sum;
  }
}
