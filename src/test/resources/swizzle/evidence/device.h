// What a kernel sees of emulator.cpp. Every array element is 32 bits wide.
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
struct alignas(16) float4 { float x, y, z, w; };
extern dim3 threadIdx, blockIdx, blockDim, gridDim;

#define __global__
#define __device__
#define __forceinline__ inline
#define __shared__ static __attribute__((section("shared_memory")))

#define FOR_EACH_TYPE(F) F(int) F(unsigned) F(float)
#define DECLARE(T)                                       \
  T __shfl_sync(unsigned, T, int, int = 32);             \
  T __shfl_up_sync(unsigned, T, unsigned, int = 32);     \
  T __shfl_down_sync(unsigned, T, unsigned, int = 32);   \
  T __shfl_xor_sync(unsigned, T, int, int = 32);         \
  T atomicAdd(T *, T);                                   \
  T max(T, T);                                           \
  T min(T, T);
FOR_EACH_TYPE(DECLARE)
void __syncthreads();
void __syncwarp(unsigned mask = ~0u);

// The file of mutants defines these. Its functions all have the kernel's parameters, which are
// pointers and ints, so that one call with a register for each reaches any of them.
typedef void (*Function)(long, long, long, long, long, long);
typedef dim3 (*Shape)(long, long, long, long, long, long);
extern const char parameters[];  // 'f' for an array of floats, 'i' of integers, 'n' for a size
extern const Function the_spec, mutants[];
extern const Shape the_grid, the_block;
