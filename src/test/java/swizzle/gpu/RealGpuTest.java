package swizzle.gpu;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
  void aRightKernelPasses() throws IOException {
    assertNull(check(Native.resource("gpu/filter.cu")).failure());
  }

  @Test
  void aWrongKernelFails() throws IOException {
    assertFalse(check(Native.resource("gpu/filter.cu").replace("tile[t + k]", "tile[t]")).passed());
  }
}
