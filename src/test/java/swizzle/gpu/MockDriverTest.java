package swizzle.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import swizzle.evidence.Native;
import swizzle.exec.Programs;
import swizzle.front.Frontend;
import swizzle.front.Input;
import swizzle.ir.Program;
import swizzle.ir.Sizes;

/** The real nvcc and the real JCuda, against a mock of the driver. Each run is a JVM of its own. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class MockDriverTest {
  @TempDir static Path directory;

  /** Runs in the JVM that has the mock on its library path. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      try {
        System.out.print(
            arguments[0].equals("time")
                ? copyAndTime()
                : describe(checkFilter(Path.of(arguments[0]))));
      } catch (UnavailableException e) {
        System.out.print(e.missing() + " " + e.getMessage());
      }
    }

    private static String describe(GpuResult result) {
      return result.passed()
          ? "passed at " + result.sizes().size() + " sizes"
          : result.failure().message();
    }

    private static String copyAndTime() {
      try (Device device = JcudaDevice.open()) {
        long memory = device.allocate(16);
        device.write(memory, new byte[] {1, 2, 3, 4});
        double time = device.milliseconds(() -> device.copy(memory + 8, memory + 1, 3));
        String copied = Arrays.toString(device.read(memory + 8, 3));
        device.free(memory);
        return copied + " " + time;
      }
    }
  }

  /** Checks the kernel of filter.cu, which is what the mock computes. */
  static GpuResult checkFilter(Path file) {
    Input input =
        new Input(
            file,
            null,
            "dsp::filter<float,3>",
            List.of("TAPS=3"),
            List.of(),
            null,
            null,
            List.of(),
            List.of());
    Program program = Frontend.read(input);
    Sizes small = Programs.n(70).with("rows", 3);
    try (GpuCheck check = GpuCheck.open(Programs.ampleTime())) {
      return check.run(
          program,
          CudaSource.of(input),
          Programs.reference(program),
          List.of(small, small.with("n", 1)));
    }
  }

  @BeforeAll
  static void buildTheMock() throws IOException {
    Native.assumeCompiler();
    Files.writeString(directory.resolve("mock.cpp"), Native.resource("gpu/mock_driver.cpp"));
    Files.writeString(directory.resolve("filter.cu"), Native.resource("gpu/filter.cu"));
    Native.run(
        directory,
        "g++",
        "-shared",
        "-fPIC",
        "-Wl,-soname,libcuda.so.1",
        "-o",
        "libcuda.so.1",
        "mock.cpp");
  }

  private static String child(String argument, String fault) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName(),
            argument);
    command.environment().put("LD_LIBRARY_PATH", directory.toString());
    command.environment().put("MOCK_FAULT", fault);
    return Native.run(command);
  }

  private static String check(String fault) {
    NvccTest.installed();
    return child(directory.resolve("filter.cu").toString(), fault);
  }

  @Test
  void runsATemplateWithAConstantTableAndDynamicSharedMemory() {
    assertEquals("passed at 3 sizes", check(""));
  }

  @Test
  void bringsBackAWrongResult() {
    String message = check("result");
    assertTrue(
        message.startsWith("on Mock GPU (sm_90) at n=70,rows=3, y[5] is 7, and should be "),
        message);
  }

  @Test
  void reportsATrapThoughEveryLaterCallFails() {
    assertEquals(
        "on Mock GPU (sm_90) at n=70,rows=3, the launch fails with CUDA_ERROR_ILLEGAL_ADDRESS",
        check("trap"));
  }

  @Test
  void reportsADriverWithNoDevice() {
    assertEquals(
        "[GPU] no GPU is available: the driver cannot start (CUDA_ERROR_NO_DEVICE)",
        child("time", "absent"));
  }

  @Test
  void copiesAndTimes() {
    assertEquals("[2, 3, 4] 3.0", child("time", ""));
  }
}
