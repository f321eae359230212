// n tiles of 16 x 8 floats, each stored as 32 lanes of four registers. x has the accumulator's
// layout in mma.m16n8k8, and y that of its tf32 A operand (PTX ISA, "Matrix Fragments").
void spec(const float *x, float *y, int n) {
  for (int t = 0; t < n; t++) {
    float tile[16][8];
    for (int lane = 0; lane < 32; lane++)
      for (int r = 0; r < 4; r++)
        tile[lane / 4 + r / 2 * 8][lane % 4 * 2 + r % 2] = x[(t * 32 + lane) * 4 + r];
    for (int lane = 0; lane < 32; lane++)
      for (int r = 0; r < 4; r++)
        y[(t * 32 + lane) * 4 + r] = tile[lane / 4 + r % 2 * 8][lane % 4 + r / 2 * 4];
  }
}
