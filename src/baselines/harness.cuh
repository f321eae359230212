// Times our kernel and its baselines on the same data, beside a device copy, and prints one row of
// src/scripts/compare's table.
#pragma once
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

namespace harness {

// The words that a case reads, about: 512 MiB, ten times an H100's L2.
constexpr int WORDS = 1 << 27;

inline void require(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "compare: error: %s\n", otherwise);
  exit(1);
}

inline void check(cudaError_t status) { require(status == cudaSuccess, cudaGetErrorString(status)); }

// Read as floats, these words lie in [1, 2), so sums do not cancel and a relative bound fits them.
__global__ void scatter(unsigned *words, int count, unsigned seed, bool floats) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  unsigned long long mixed = (i + ((unsigned long long)seed << 32)) * 0x9e3779b97f4a7c15ull;
  unsigned bits = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9ull >> 32;
  words[i] = floats ? 0x3f800000u | bits >> 9 : bits;
}

__global__ void find_difference(const unsigned *ours, const unsigned *theirs, int count, bool floats,
                                unsigned *first) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float a = __uint_as_float(ours[i]), b = __uint_as_float(theirs[i]);
  if (floats ? !(fabsf(a - b) <= 2e-5f * fminf(a, b)) : ours[i] != theirs[i]) atomicMin(first, i);
}

enum Match { EXACT, ROUNDED };

template <class T>
class Race {
 public:
  Race(Match match, int outputs) : floats(match == ROUNDED), outputs(outputs), moved(outputs) {
    check(cudaMalloc(&out, outputs * sizeof(T)));
    check(cudaMalloc(&expected, outputs * sizeof(T)));
    check(cudaMalloc(&first_difference, sizeof(unsigned)));
  }

  T *out;

  const T *input(int count) {
    unsigned *words;
    check(cudaMalloc(&words, count * sizeof(T)));
    scatter<<<(count + 255) / 256, 256>>>(words, count, ++inputs, floats);
    moved += count;
    return reinterpret_cast<T *>(words);
  }

  // Comes first. `fast` says that the launcher will take the fast kernel and not its fallback.
  template <class Launch>
  void ours(bool fast, Launch launch) {
    require(fast, "our fast kernel does not accept this case's sizes");
    copy_ms = time_copy();
    check(cudaMemset(out, 0xff, outputs * sizeof(T)));
    our_ms = median_ms([&] { check(launch()); });
    check(cudaMemcpy(expected, out, outputs * sizeof(T), cudaMemcpyDeviceToDevice));
  }

  template <class Launch>
  void baseline(const char *name, Launch launch) {
    // Another poison than ours had, so that an element that neither writes differs.
    check(cudaMemset(out, 0xfe, outputs * sizeof(T)));
    float ms = median_ms(launch);
    require_same_results(name);
    best_ms = fminf(best_ms, ms);
    listed += snprintf(list + listed, sizeof list - listed, "%s%s %.0f%% (%.2fx)", listed ? ", " : "",
                       name, 100 * copy_ms / ms, ms / our_ms);
  }

  void print() const {
    double megabytes = moved * sizeof(T) / 1e6;
    printf("%.0f | %.0f | %.0f%% | %.2fx | %s\n", megabytes / copy_ms, megabytes / our_ms,
           100 * copy_ms / our_ms, best_ms / our_ms, list);
  }

 private:
  template <class Launch>
  static float median_ms(Launch launch) {
    constexpr int WARM_UP = 5, RUNS = 21;
    cudaEvent_t marks[RUNS + 1];
    for (cudaEvent_t &mark : marks) check(cudaEventCreate(&mark));
    // The queue never runs dry, so no interval holds the host's time to launch.
    for (int run = 0; run < WARM_UP; run++) launch();
    check(cudaEventRecord(marks[0]));
    for (int run = 1; run <= RUNS; run++) {
      launch();
      check(cudaEventRecord(marks[run]));
    }
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    float ms[RUNS];
    for (int run = 0; run < RUNS; run++) check(cudaEventElapsedTime(&ms[run], marks[run], marks[run + 1]));
    for (cudaEvent_t mark : marks) check(cudaEventDestroy(mark));
    qsort(ms, RUNS, sizeof(float), [](const void *a, const void *b) {
      return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
    });
    return ms[RUNS / 2];
  }

  // A copy reads and writes, so half of the case's bytes make the same traffic.
  float time_copy() const {
    size_t bytes = moved * sizeof(T) / 2;
    void *from, *to;
    check(cudaMalloc(&from, bytes));
    check(cudaMalloc(&to, bytes));
    float ms = median_ms([&] { check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice)); });
    check(cudaFree(from));
    check(cudaFree(to));
    return ms;
  }

  void require_same_results(const char *name) const {
    unsigned first = outputs;
    check(cudaMemcpy(first_difference, &first, sizeof first, cudaMemcpyHostToDevice));
    find_difference<<<(outputs + 255) / 256, 256>>>(expected, reinterpret_cast<unsigned *>(out), outputs,
                                                   floats, first_difference);
    check(cudaGetLastError());
    check(cudaMemcpy(&first, first_difference, sizeof first, cudaMemcpyDeviceToHost));
    char message[100];
    snprintf(message, sizeof message, "%s and our kernel differ at element %u", name, first);
    require(first == (unsigned)outputs, message);
  }

  bool floats;
  int outputs, inputs = 0, listed = 0;
  size_t moved;
  unsigned *expected, *first_difference;
  float copy_ms = 0, our_ms = 0, best_ms = INFINITY;
  char list[1000] = "";
};

}  // namespace harness
