// expect: proved
struct Shape { int rows, columns; };
struct Params { const float *x; float *y; Shape shape; float scale; };

void spec(Params p) {
  for (int i = 0; i < p.shape.rows * p.shape.columns; i++) p.y[i] = p.scale * p.x[i];
}

// swizzle: block(32)
// swizzle: grid((p.shape.columns + 31) / 32, p.shape.rows)
__global__ void kernel(const Params p) {
  int column = blockIdx.x * 32 + threadIdx.x, at = blockIdx.y * p.shape.columns + column;
  if (column < p.shape.columns) p.y[at] = p.x[at] * p.scale;
}
