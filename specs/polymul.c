// Multiplies n pairs of binary polynomials of D coefficients, giving 2 * D coefficients each.
// Each bit of a word belongs to a different polynomial, so & multiplies and ^ adds 32 at once.
#ifndef D
#define D 32
#endif

void spec(const unsigned *a, const unsigned *b, unsigned *c, int n) {
  for (int p = 0; p < n; p++) {
    for (int i = 0; i < 2 * D; i++) c[p * 2 * D + i] = 0;
    for (int i = 0; i < D; i++)
      for (int j = 0; j < D; j++) c[p * 2 * D + i + j] ^= a[p * D + i] & b[p * D + j];
  }
}
