// y[i] is the dot product of the K weights w with the values of x from x[i] on.
#ifndef K
#define K 3
#endif

void spec(const float *x, const float *w, float *y, int n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < K; k++) sum += w[k] * x[i + k];
    y[i] = sum;
  }
}
