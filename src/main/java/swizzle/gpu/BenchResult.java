package swizzle.gpu;

import java.util.List;
import swizzle.diag.Diagnostic;
import swizzle.ir.Sizes;

/**
 * A kernel's check on the GPU, and its times.
 *
 * @param check its failure may be at a size that was to be timed
 * @param timings empty if the check failed
 * @param warnings why a figure may mislead
 */
public record BenchResult(
    GpuResult check, int registers, List<Timing> timings, List<Diagnostic> warnings) {
  /**
   * One size, timed.
   *
   * @param bytes what the arrays hold
   * @param checkedElements the results that were compared at this size
   * @param copy the times of a device copy that reads and writes as many bytes in all
   */
  public record Timing(Sizes sizes, long bytes, int checkedElements, Times kernel, Times copy) {}
}
