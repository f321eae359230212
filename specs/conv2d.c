// Slides a K x K filter w over the image x. y is rows x cols, and x is K - 1 larger each way.
#ifndef K
#define K 3
#endif

void spec(const float *x, const float *w, float *y, int rows, int cols) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) {
      float sum = 0;
      for (int j = 0; j < K; j++)
        for (int i = 0; i < K; i++) sum += w[j * K + i] * x[(r + j) * (cols + K - 1) + c + i];
      y[r * cols + c] = sum;
    }
}
