package swizzle.gpu;

import swizzle.diag.Deadline;
import swizzle.diag.InputException;
import swizzle.gpu.UnavailableException.Missing;
import swizzle.ir.Program;

/** Counts a kernel's registers with nvcc, and needs no GPU. Threads may share one. */
public final class RegisterCounter {
  private final Nvcc nvcc;
  private final String architecture;

  /** Takes such as {@code sm_90}. Throws {@link UnavailableException} where there is no nvcc. */
  public RegisterCounter(String architecture) {
    if (!architecture.matches("sm_[0-9]{2,3}[a-z]?")) {
      throw new InputException(
          null, "--arch takes an architecture such as sm_90, not '" + architecture + "'");
    }
    this.architecture = architecture;
    this.nvcc =
        Nvcc.find(System.getenv())
            .orElseThrow(() -> new UnavailableException(Nvcc.ABSENT, Missing.NVCC));
  }

  /** The registers of each thread. */
  public int count(Program program, CudaSource source, Deadline deadline) {
    Cubin cubin = nvcc.compile(source, architecture, deadline);
    return cubin.registers(source.symbolIn(cubin, program));
  }
}
