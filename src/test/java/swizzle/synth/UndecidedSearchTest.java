package swizzle.synth;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import swizzle.api.Report;
import swizzle.api.Request;
import swizzle.api.Status;
import swizzle.api.Swizzle;
import swizzle.diag.UndecidedException;

class UndecidedSearchTest {
  private static final String NO_BARRIER =
      """
      void spec(const int *x, int *y) {
        for (int i = 0; i < 32; i++) y[i] = x[31 - i];
      }
      __device__ int at(int i) { return ?sw_xform(i, 32); }
      // swizzle: block(32)
      __global__ void reverse(const int *x, int *y) {
        __shared__ int s[32];
        s[at(threadIdx.x)] = x[threadIdx.x];
        y[threadIdx.x] = s[at(31 - threadIdx.x)];
      }
      """;

  @Test
  void namesTheRaceThatFailedItsLastCandidate(@TempDir Path folder) throws IOException {
    Request request =
        new Request(Files.writeString(folder.resolve("reverse.sketch"), NO_BARRIER))
            .cache(false)
            .progress(
                step -> {
                  if (step.contains("the last one failed: race on s[")) {
                    throw new UndecidedException("in place of the deadline");
                  }
                });
    Report report = Swizzle.synthesize(request);
    String said = report.messages().get(0).rendered();
    assertEquals(Status.UNDECIDED, report.status(), said);
    assertTrue(said.contains(":9:20: note: the last candidate failed here: race on s["), said);
    assertTrue(said.contains(":8:3: note: the other thread writes s["), said);
  }
}
