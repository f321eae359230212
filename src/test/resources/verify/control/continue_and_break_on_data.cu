// expect: proved
void spec(const int *x, int *y) {
  int sum = 0;
  bool open = true;
  for (int i = 0; i < 4; i++) {
    open = open && x[i] != 7;
    sum += open && x[i] >= 0 ? x[i] : 0;
  }
  y[0] = sum;
}

// swizzle: block(1)
// swizzle: grid(1)
__global__ void kernel(const int *x, int *y) {
  int sum = 0;
  for (int i = 0; i < 4; i++) {
    if (x[i] < 0) continue;
    if (x[i] == 7) break;
    sum += x[i];
  }
  y[0] = sum;
}
