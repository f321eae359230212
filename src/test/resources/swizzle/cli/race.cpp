// Runs the baselines' harness on a stand-in runtime, whose clock moves by 1 for a copy and by what
// each launch says. The argument picks how the second baseline goes wrong.
#include <stdlib.h>
#include <string.h>

#define __global__
typedef int cudaError_t;
typedef float cudaEvent_t;
enum { cudaSuccess, cudaMemcpyDeviceToDevice, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
struct { int x; } blockIdx, blockDim, threadIdx;
float now;

template <class T> int cudaMalloc(T **p, size_t bytes) { return !(*p = (T *)calloc(bytes, 1)); }
int cudaFree(void *p) { return free(p), 0; }
int cudaMemset(void *p, int byte, size_t bytes) { return !memset(p, byte, bytes); }
int cudaMemcpy(void *to, const void *from, size_t bytes, int) { return !memcpy(to, from, bytes); }
int cudaMemcpyAsync(void *to, const void *from, size_t bytes, int) { return now += 1, !memcpy(to, from, bytes); }
int cudaEventCreate(float *) { return 0; }
int cudaEventDestroy(float) { return 0; }
int cudaEventRecord(float &mark) { return mark = now, 0; }
int cudaEventElapsedTime(float *ms, float from, float to) { return *ms = to - from, 0; }
int cudaGetLastError() { return 0; }
int cudaDeviceSynchronize() { return 0; }
const char *cudaGetErrorString(int) { return "failed"; }
float __uint_as_float(unsigned bits) { float f; return memcpy(&f, &bits, 4), f; }
void atomicMin(unsigned *p, unsigned v) { if (v < *p) *p = v; }
#define LAUNCH(grid, block) \
  for (blockDim.x = block, blockIdx.x = 0; blockIdx.x < grid; blockIdx.x++) \
    for (threadIdx.x = 0; threadIdx.x < block; threadIdx.x++)

#include "harness.cuh"

int main(int, char **arguments) {
  auto told = [&](const char *word) { return !strcmp(arguments[1], word); };
  int n = 500000;
  harness::Race<float> race(told("exact") ? harness::EXACT : harness::ROUNDED, n);
  const float *x = race.input(n);
  auto copy_in = [&](float ms, int count) { return now += ms, !memcpy(race.out, x, 4 * count); };
  race.ours(!told("fallback"), [&] { return copy_in(2, told("unwritten") ? n - 1 : n); });
  race.baseline("slow", [&] { copy_in(5, told("unwritten") ? n - 1 : n); });
  race.baseline("quick", [&] {
    copy_in(4, n);
    if (told("exact")) ++*(unsigned *)&race.out[700];
    else race.out[700] *= told("wrong") ? 1.001f : 1.000001f;
  });
  race.print();
}
