package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static swizzle.cli.Ran.swizzle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import swizzle.emit.Compilers;

/** {@code --emit}, from the sketch to the proof of a kernel that includes the header. */
class EmitOptionTest {
  private static final String USER =
      """
      #include "fragment.cuh"
      #include "fragment.cuh"

      // swizzle: block(32)
      // swizzle: grid(n)
      __global__ void user(const float *x, float *y, int n) {
        int at = (blockIdx.x * 32 + threadIdx.x) * 4;
        float c[4] = {x[at], x[at + 1], x[at + 2], x[at + 3]}, a[4];
        accumulator_to_a(c, a, threadIdx.x);
        for (int r = 0; r < 4; r++) y[at + r] = a[r];
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void writeTheHeader() {
    Path header = folder.resolve("fragment.cuh");
    swizzle("synth", "sketches/mma_fragment.sketch", "--emit", "accumulator_to_a", "-o", header)
        .exits(0);
  }

  @Test
  void theHeaderCompilesWhenIncludedTwice() throws Exception {
    String ptx = Compilers.nvcc(folder, USER);
    assertEquals(4, ptx.lines().filter(line -> line.contains("shfl.sync")).count());
  }

  @Test
  void aKernelThatUsesItIsProvedAndOneThatMisusesItIsNot() throws IOException {
    verify(USER).exits(0);
    verify(USER.replace("a, threadIdx.x)", "a, threadIdx.x ^ 1)")).exits(1);
  }

  private static Ran verify(String kernel) throws IOException {
    Path file = Files.writeString(folder.resolve("user.cu"), kernel);
    return swizzle("verify", file, "--spec", "specs/mma_fragment.c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"misspelt", "unreached", "copy", "spec"})
  void onlyAFunctionThatTheKernelCallsIsWritten(String name) throws IOException {
    String text =
        """
        void spec(const int *x, int *y, int n) { for (int i = 0; i < n; i++) y[i] = x[i]; }
        __device__ int reached(int i) { return i + ??; }
        __device__ int unreached(int i) { return i; }
        __global__ void copy(const int *x, int *y, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n) y[i] = x[reached(i)];
        }
        """;
    Path sketch = Files.writeString(folder.resolve("copy.sketch"), text);
    Path header = folder.resolve("copy.cuh");
    String error = swizzle("synth", sketch, "--emit", name, "-o", header).exits(2).err();
    assertTrue(error.contains("named '" + name + "'; it calls reached"), error);
    assertFalse(Files.exists(header));
  }
}
