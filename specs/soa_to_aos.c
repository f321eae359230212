// S arrays of n fields become n structs of S fields.
#ifndef S
#define S 3
#endif

void spec(const int *x, int *y, int n) {
  for (int i = 0; i < n; i++)
    for (int field = 0; field < S; field++) y[i * S + field] = x[field * n + i];
}
