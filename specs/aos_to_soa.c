// x holds n structs of S ints. y gets the same data field by field: S arrays of n ints.
#ifndef S
#define S 3
#endif

void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++)
    for (int f = 0; f < S; f++) y[f * n + i] = x[i * S + f];
}
