// expect: refused
// says: rounds; is it endless?
__global__ void k(int *y, int n) {}
void spec(int *y, int n) {
  for (int pass = 0; pass < 2; pass++)
    for (unsigned i = n; i >= 0; i--) {} // here
}
