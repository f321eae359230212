// </script><script>document.title = "taken"</script> <!-- "double" 'single' &amp; größe 数据 /* picture */
// swizzle: block(32)
// swizzle: grid(n)
__global__ void strided(const int *x, int *y, int n) {
  __shared__ int s[64];
  int lane = threadIdx.x;
  s[2 * lane] = x[lane];  // Lanes 16 apart meet in a bank. <img src=x onerror="document.title = 1">
  __syncthreads();
  y[blockIdx.x * 32 + lane] = s[0];  // One word for all lanes is no conflict.
}
