package swizzle.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import swizzle.api.BenchReport;
import swizzle.api.Request;
import swizzle.api.Status;
import swizzle.api.Swizzle;
import swizzle.evidence.Native;
import swizzle.exec.Programs;

/** Skipped by name where there is no GPU or no nvcc. */
class RealGpuTest {
  @TempDir Path directory;

  @BeforeEach
  void needsAGpu() {
    try {
      GpuCheck.open(Programs.ampleTime()).close();
    } catch (UnavailableException e) {
      abort(e.getMessage());
    }
  }

  private GpuResult check(String text) throws IOException {
    return MockDriverTest.checkFilter(Files.writeString(directory.resolve("filter.cu"), text));
  }

  @Test
  void aSketchIsCheckedAndTimed() {
    BenchReport report = Swizzle.bench(List.of(new Request(Path.of("sketches/conv1d.sketch"))));
    assertEquals(Status.CORRECT, report.status(), report.messages().toString());
    assertNotEquals(0, report.files().get(0).timings().get(0).checkedElements());
  }

  @Test
  void aRightKernelPasses() throws IOException {
    assertNull(check(Native.resource("gpu/filter.cu")).failure());
  }

  @Test
  void aWrongKernelFails() throws IOException {
    assertFalse(check(Native.resource("gpu/filter.cu").replace("tile[t + k]", "tile[t]")).passed());
  }
}
