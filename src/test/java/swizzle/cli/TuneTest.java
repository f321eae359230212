package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of {@code tune} and {@code bench} that needs no GPU. MockDriverTest has the rest. */
class TuneTest {
  /** A thread moves C values, with a shuffle for each and WASTE more in all. */
  private static final String SWAP =
      """
      #if C > 64
      #error too wide
      #endif
      // swizzle: block(32)
      // swizzle: grid(n / (32 * C))
      // swizzle: assume(n % (32 * C) == 0)
      __global__ void swap(const int *x, int *y, int n) {
        int lane = threadIdx.x, first = blockIdx.x * 32 * C + lane, r[C];
        for (int c = 0; c < C; c++) r[c] = x[first + 32 * c];
        for (int w = 0; w < WASTE; w++) r[0] = __shfl_xor_sync(0xffffffff, r[0], 2);
        for (int c = 0; c < C; c++) y[first + 32 * c] = __shfl_xor_sync(0xffffffff, r[c], ?choose(4, 1));
      }
      void spec(const int *x, int *y, int n) {
        for (int i = 0; i < n; i++) y[i] = x[i ^ 1];
      }
      """;

  @TempDir Path directory;
  private Path sketch;
  private Path output;

  @BeforeEach
  void writeTheSketch() throws IOException {
    sketch = Files.writeString(directory.resolve("swap.sketch"), SWAP);
    output = directory.resolve("best.cu");
  }

  private Ran tune(String options) {
    return Ran.swizzle(
        Stream.concat(Stream.of("tune", sketch, "-o", output), Stream.of(options.split(" ")))
            .toArray());
  }

  @Test
  void comparesForEachOutputAndKeepsFailuresAsRows() throws IOException {
    Ran ran = tune("--objective shuffles --vary C=1,4,65 --vary WASTE=2,1").exits(0);
    assertLinesMatch(
        List.of(
            "C   WASTE  shuffles/32 outputs",
            "1   2                     3.00",
            "1   1      no solution: .*",
            "4   2                     1.50  best",
            "4   1      no solution: .*",
            "65  2      bad input: .*too wide",
            "65  1      bad input: .*too wide",
            "Best by shuffles: -DC=4 -DWASTE=2",
            "Wrote " + output),
        ran.out().lines().toList());
    assertEquals(
        Ran.swizzle("synth", sketch, "-DC=4", "-DWASTE=2", "-o", "-").out(),
        Files.readString(output));
  }

  @Test
  void aTieGoesToTheFirstAndVaryWinsOverD() {
    JsonObject report =
        tune("--objective shuffles -DWASTE=0 -DC=65 --vary C=3,1,3 --json").exits(0).json();
    assertEquals(1, report.get("version").getAsInt());
    assertEquals("shuffles", report.get("objective").getAsString());
    assertEquals(0, report.get("best").getAsInt());
    assertEquals(output.toString(), report.get("output").getAsString());
    assertEquals(2, report.getAsJsonArray("variants").size());
    assertEquals(
        "{'defines':{'C':'1'},'status':'solved','reached':true,'messages':[],'shuffles':1.0,'shufflesPer':'output'}",
        report.getAsJsonArray("variants").get(1).toString().replace('"', '\''));
  }

  @Test
  void countsAReductionForEachInput() throws IOException {
    Files.writeString(
        sketch,
        """
        // swizzle: block(32)
        // swizzle: grid((n + 32 * C - 1) / (32 * C))
        __global__ void sum(const int *x, int *y, int n) {
          int s = 0;
          for (int c = 0; c < C; c++) {
            int i = (blockIdx.x * C + c) * 32 + threadIdx.x;
            s += i < n ? x[i] : 0;
          }
          for (int d = 16; d > 0; d /= 2) s += __shfl_xor_sync(0xffffffff, s, d);
          if (threadIdx.x == 0) atomicAdd(y, s);
        }
        void spec(const int *x, int *y, int n) { for (int i = 0; i < n; i++) y[0] += x[i]; }
        """);
    assertLinesMatch(
        List.of("C  shuffles/32 inputs", "1 +5.00", "4 +1.25  best", ">> the rest >>"),
        tune("--objective shuffles --vary C=1,4").exits(0).out().lines().toList());
  }

  @Test
  void countsRegistersWithNoGpu() {
    Ran ran = tune("--objective registers -DWASTE=0 --vary C=24,1");
    assumeTrue(!ran.err().contains("nvcc is not on PATH"), "nvcc is not installed");
    assertTrue(ran.exits(0).out().contains("Best by registers: -DC=1\n"), ran.out());
  }

  @Test
  void withNoBestNothingIsWritten() {
    tune("--objective shuffles -DWASTE=1 --vary C=1,65").exits(1);
    assertTrue(tune("--objective shuffles --vary C=65,66").exits(2).err().contains(":2:"));
    Ran late = tune("--objective shuffles -DWASTE=0 --vary C=1,2 --budget 0.0001").exits(3);
    assertEquals("C  shuffles/32 outputs\n1  not reached\n2  not reached\n", late.out());
    assertTrue(late.err().contains("2 of 2 variants not reached"), late.err());
    assertFalse(Files.exists(output));
  }

  @Test
  void neverWritesOverTheSketch() throws IOException {
    output = sketch;
    Ran ran = tune("--objective shuffles -DWASTE=0 --vary C=1").exits(2);
    assertFalse(ran.out().contains("Wrote"));
    assertEquals(SWAP, Files.readString(sketch));
  }

  @Test
  void warnsOfAMacroThatChangesNothing() {
    assertEquals(
        "swizzle: warning: CC does not change the generated text; does the sketch use it?\n",
        tune("--objective shuffles -DWASTE=0 -DC=1 --vary CC=1,2").exits(0).err());
  }

  @Test
  void refusesBadUsage() {
    String many = "=0,1,2,3,4,5,6,7,8";
    for (String[] usage :
        new String[][] {
          {"--objective shuffles", "needs a macro to vary"},
          {"--vary C", "such as C=1,2,4"},
          {"--vary C=1,,2", "lacks a value"},
          {"--vary 2C=1", "a macro's name"},
          {"--vary C=1 --vary C=2", "names C twice"},
          {"--vary A%s --vary B%<s --vary C%<s --vary D%<s".formatted(many), "over 4096"},
          {"--vary C=1 --objective speed", "time, registers or shuffles"},
          {"--vary C=1 --budget soon", "--budget takes a number"},
          {"--vary C=1 --size n=32 --size n=64", "one --size"},
          {"--vary C=1 --objective registers --arch hopper", "such as sm_90"}
        }) {
      String error = tune(usage[0]).exits(2).err();
      assertTrue(error.contains(usage[1]), error);
    }
    Ran.swizzle("bench").exits(2);
    Ran unknown = Ran.swizzle("bench", "sketches/scan.sketch", "--size", "m=5").exits(2);
    assertTrue(unknown.err().contains("--size names 'm'"), unknown.err());
  }

  @Test
  void timingWithNoGpuExitsWith4() {
    assumeTrue(Ran.swizzle("verify", "generated/scan.cu", "--gpu").status() == 4, "there is a GPU");
    assertEquals("", tune("-DWASTE=0 --vary C=1,2").exits(4).out());
    assertFalse(Files.exists(output));
    Ran bench =
        Ran.swizzle("bench", "sketches/scan.sketch", "generated/scan.cu", "--json").exits(4);
    assertEquals("no_gpu", bench.json().get("status").getAsString());
    assertEquals(1, bench.err().lines().count());
  }
}
