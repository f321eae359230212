// y[i] is the sum of the K values of x from x[i] on.
#ifndef K
#define K 3
#endif

void spec(const float *x, float *y, int n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < K; k++) sum += x[i + k];
    y[i] = sum;
  }
}
