// The inclusive prefix sums of each run of 32 values.
void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int k = i - i % 32; k <= i; k++) sum += x[k];
    y[i] = sum;
  }
}
