// Four outputs a thread, from one vector load and one more value.
// swizzle: block(32)
// swizzle: grid((n + 127) / 128)
__global__ void vector_difference(const float *x, float *y, int n) {
  int lane = threadIdx.x;
  int i = (blockIdx.x * 32 + lane) * 4;
  if (i + 4 <= n) {
    float4 v = *(const float4 *)(x + i);
    float next = x[i + 4];
    y[i] = v.y - v.x;
    y[i + 1] = v.z - v.y;
    y[i + 2] = v.w - v.z;
    y[i + 3] = next - v.w;
  } else {
    for (int j = i; j < n; j++) y[j] = x[j + 1] - x[j];
  }
}

void spec(const float *x, float *y, int n) {
  for (int i = 0; i < n; i++) y[i] = x[i + 1] - x[i];
}
