// n products in GF(2^D), bit-sliced: word i of a factor holds coefficient i of 32 field elements.
// The modulus is x^32 + x^7 + x^3 + x^2 + 1, or x^64 + x^4 + x^3 + x + 1.
#ifndef D
#define D 32
#endif
#if D == 32
#define TAPS {0, 2, 3, 7}
#elif D == 64
#define TAPS {0, 1, 3, 4}
#else
#error D must be 32 or 64
#endif

void spec(const unsigned *a, const unsigned *b, unsigned *c, int n) {
  const int taps[4] = TAPS;
  for (int p = 0; p < n; p++) {
    unsigned product[2 * D - 1] = {0};
    for (int i = 0; i < D; i++)
      for (int j = 0; j < D; j++) product[i + j] ^= a[p * D + i] & b[p * D + j];
    for (int i = 2 * D - 2; i >= D; i--)
      for (int t = 0; t < 4; t++) product[i - D + taps[t]] ^= product[i];
    for (int i = 0; i < D; i++) c[p * D + i] = product[i];
  }
}
