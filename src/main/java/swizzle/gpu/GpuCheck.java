package swizzle.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import swizzle.diag.Deadline;
import swizzle.exec.Reference;
import swizzle.gpu.UnavailableException.Missing;
import swizzle.ir.Function;
import swizzle.ir.Program;
import swizzle.ir.Sizes;
import swizzle.ir.Stmt;
import swizzle.ir.Variable;
import swizzle.term.Origin;

/** Runs kernels on the GPU and compares them with their specs. Use it from one thread. */
public final class GpuCheck implements AutoCloseable {
  private static final String NO_NVCC = "nvcc is not on PATH or under CUDA_HOME";

  private final Device device;
  private final Nvcc nvcc;
  private final Deadline deadline;

  private GpuCheck(Device device, Nvcc nvcc, Deadline deadline) {
    this.device = device;
    this.nvcc = nvcc;
    this.deadline = deadline;
  }

  /**
   * Opens the first visible GPU, or throws {@link UnavailableException} with all that is missing.
   */
  public static GpuCheck open(Deadline deadline) {
    return open(JcudaDevice::open, System.getenv(), deadline);
  }

  static GpuCheck open(
      Supplier<Device> opener, Map<String, String> environment, Deadline deadline) {
    Optional<Nvcc> nvcc = Nvcc.find(environment);
    Device device;
    try {
      device = opener.get();
    } catch (UnavailableException noGpu) {
      throw nvcc.isPresent()
          ? noGpu
          : new UnavailableException(
              noGpu.getMessage() + "; and " + NO_NVCC, Missing.GPU, Missing.NVCC);
    }
    if (nvcc.isEmpty()) {
      device.close();
      throw new UnavailableException(NO_NVCC, Missing.NVCC);
    }
    return new GpuCheck(device, nvcc.get(), deadline);
  }

  /**
   * Compiles the source, and runs the program's kernel at each size and then at a large one.
   *
   * @param program what the front end read from {@code source}; it has no holes
   * @param sizes at least one, such as those of the proof
   */
  public GpuResult run(Program program, CudaSource source, Reference reference, List<Sizes> sizes) {
    Cubin cubin = nvcc.compile(source, device.architecture(), deadline);
    Function function = program.kernel().function();
    String symbol =
        cubin.kernel(source.kernel() != null ? source.kernel() : function.name(), function.span());
    try (Device.Code code = device.load(cubin.bytes())) {
      for (Variable table : hostFilled(program)) {
        Origin origin = new Origin(table.name(), table.name(), table.type(), false);
        device.write(
            code.addressOf(cubin.variable(table.name(), table.span())),
            Samples.bytes(origin, table.type().size()));
      }
      return new Launcher(device, code, symbol, program, reference)
          .run(sizes, LargeSize.ENOUGH_WORK);
    }
  }

  private static List<Variable> hostFilled(Program program) {
    List<Variable> tables = new ArrayList<>();
    for (Stmt.Declare global : program.globals()) {
      if (global.initialiser() == null
          && global.variable().storage() == Variable.Storage.CONSTANT) {
        tables.add(global.variable());
      }
    }
    return tables;
  }

  @Override
  public void close() {
    device.close();
  }
}
