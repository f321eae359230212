package swizzle.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import swizzle.diag.InputException;
import swizzle.diag.Source;
import swizzle.diag.Span;
import swizzle.evidence.Native;
import swizzle.exec.Programs;
import swizzle.front.Input;
import swizzle.gpu.UnavailableException.Missing;

class NvccTest {
  private static final Span SPAN = new Span(new Source("test.cu", ""), 0);

  private static final String KERNELS =
      """
      namespace a {
      __constant__ float w[9];
      template <class T, int N> __global__ void scale(T *x) { x[0] = w[N]; }
      __global__ void twin(int *x) { x[0] = 1; }
      }
      __global__ void twin(int *x) { x[0] = 2; }
      static __global__ void hidden(int *x) { x[0] = 3; }
      extern "C" __global__ void plain(int *x) { x[0] = 4; }
      void host() { a::scale<int, 1><<<1, 1>>>(nullptr); }
      """;

  @TempDir Path directory;

  static Nvcc installed() {
    return Nvcc.find(System.getenv()).orElseGet(() -> abort("nvcc is not installed"));
  }

  private static Cubin compile(CudaSource source) {
    return installed().compile(source, "sm_90", Programs.ampleTime());
  }

  @Test
  void countsRegistersAsPtxasDoes() throws IOException {
    String text =
        """
        extern "C" __global__ void light(int *x) { x[0] = 1; }
        extern "C" __global__ void heavy(float *x) {
          float r[40];
          for (int i = 0; i < 40; i++) r[i] = x[i * 32 + threadIdx.x];
          __syncthreads();
          for (int i = 0; i < 40; i++) x[i * 33 + threadIdx.x] = r[i];
        }
        """;
    Cubin cubin = compile(CudaSource.of(text));
    Files.writeString(directory.resolve("k.cu"), text);
    String log =
        Native.run(
            directory,
            installed().program().toString(),
            "-cubin",
            "-arch=sm_90",
            "-Xptxas",
            "-v",
            "k.cu");
    assertTrue(cubin.registers("heavy") > 40, log);
    for (String kernel : List.of("light", "heavy")) {
      String after = log.substring(log.indexOf("Used ", log.indexOf(kernel)));
      assertTrue(after.startsWith("Used " + cubin.registers(kernel) + " registers"), log);
    }
  }

  @Test
  void findsMangledNames() {
    Cubin cubin = compile(CudaSource.of(KERNELS));
    assertEquals("plain", cubin.kernel("plain", SPAN));
    assertEquals("_Z6hiddenPi", cubin.kernel("hidden", SPAN));
    assertEquals("_ZN1a4twinEPi", cubin.kernel("a::twin", SPAN));
    assertEquals("_ZN1a5scaleIiLi1EEEvPT_", cubin.kernel("scale", SPAN));
    assertEquals("_ZN1a1wE", cubin.variable("w", SPAN));
    assertEquals("_ZN1a1wE", cubin.variable("a_w", SPAN));
    assertEquals("_Z4twinPi", cubin.kernel("twin", SPAN));
    assertThrows(InputException.class, () -> cubin.kernel("win", SPAN));
  }

  @Test
  void buildsTheChosenInstanceOfATemplate() {
    String name = "a::scale<float, 2 + 1>";
    assertEquals(
        "_ZN1a5scaleIfLi3EEEvPT_",
        compile(new CudaSource(KERNELS, List.of(), name)).kernel(name, SPAN));
  }

  @Test
  void macrosAndPathsStayText() throws IOException {
    Path odd = Files.createDirectory(directory.resolve("a b,$HOME `c`"));
    Files.writeString(
        odd.resolve("name.h"), "#define JOINED(a, b) a##b\n#define JOIN(a, b) JOINED(a, b)\n");
    Path file = Files.createDirectory(odd.resolve("src")).resolve("k $1.cu");
    Files.writeString(
        file,
        "#include \"name.h\"\nstatic_assert(sizeof(TEXT) == 10 && ON == 1 && SUM(1, 2) == 3);\n__global__ void JOIN(k, T)() {}\n");
    List<String> defines = List.of("T=1", "T=2", "ON", "SUM(a,b)=a+b", "TEXT=\"$HOME,`c`\"");
    Input input =
        new Input(file, null, null, defines, List.of(odd), null, null, List.of(), List.of());
    assertEquals("_Z2k2v", compile(CudaSource.of(input)).kernel("k2", SPAN));
    assertTrue(Files.exists(file), "cleaning up follows no link");
  }

  @Test
  void passesOnTheCompilersErrors() {
    installed();
    InputException refused =
        assertThrows(
            InputException.class, () -> compile(CudaSource.of("int f() { return absent; }")));
    assertTrue(
        refused.diagnostic().render().contains("\"absent\" is undefined"),
        refused.diagnostic().render());
  }

  @Test
  void aGpuThatNvccDoesNotKnowIsNotTheKernelsFault() {
    Nvcc nvcc = installed();
    UnavailableException refused =
        assertThrows(
            UnavailableException.class,
            () -> nvcc.compile(CudaSource.of(""), "sm_11", Programs.ampleTime()));
    assertEquals(List.of(Missing.NVCC), refused.missing());
  }

  @Test
  void saysWhichIsMissing() throws IOException {
    Files.createDirectory(directory.resolve("bin"));
    assertTrue(Files.createFile(directory.resolve("bin/nvcc")).toFile().setExecutable(true));
    Map<String, String> withNvcc = Map.of("CUDA_HOME", directory.toString());
    FakeDevice device = new FakeDevice(call -> {});
    assertEquals(List.of(Missing.GPU), missing(null, withNvcc).missing());
    assertEquals(
        "no GPU; and nvcc is not on PATH or under CUDA_HOME", missing(null, Map.of()).getMessage());
    GpuCheck unused = GpuCheck.open(() -> device, withNvcc, Programs.ampleTime());
    assertFalse(device.closed);
    assertEquals(List.of(Missing.NVCC), missing(device, Map.of()).missing());
    assertTrue(device.closed);
  }

  private static UnavailableException missing(Device device, Map<String, String> environment) {
    return assertThrows(
        UnavailableException.class,
        () ->
            GpuCheck.open(
                () -> {
                  if (device == null) {
                    throw new UnavailableException("no GPU", Missing.GPU);
                  }
                  return device;
                },
                environment,
                Programs.ampleTime()));
  }
}
