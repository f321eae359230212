// x holds n structs of S ints. y[i] is the total of struct i.
#ifndef S
#define S 3
#endif

void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) {
    y[i] = 0;
    for (int f = 0; f < S; f++) y[i] += x[i * S + f];
  }
}
