package swizzle.synth;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import swizzle.api.Report;
import swizzle.api.Request;
import swizzle.api.Status;
import swizzle.api.Swizzle;

class StructSizesTest {
  /** One size for each family, or all of them in the full run. */
  static IntStream sizes() {
    return "full".equals(System.getProperty("swizzle.evidence"))
        ? IntStream.rangeClosed(2, 32)
        : IntStream.of(8, 10, 11);
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void structsTransposeBothWaysWithAtMostOneShuffleForEachField(int size) {
    for (String name : List.of("transpose_crc", "transpose_back")) {
      Report report =
          Swizzle.synthesize(
              new Request(Path.of("sketches", name + ".sketch")).define("S=" + size));
      assertEquals(Status.SOLVED, report.status(), name + report.messages());
      assertTrue(report.proof().cost().shuffles() <= size, name);
    }
  }
}
