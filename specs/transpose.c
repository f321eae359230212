// A matrix of rows x cols floats, transposed.
void spec(const float *x, float *y, int rows, int cols) {
  for (int col = 0; col < cols; col++)
    for (int row = 0; row < rows; row++) y[col * rows + row] = x[row * cols + col];
}
