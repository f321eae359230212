package swizzle.gpu;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Diagnostic;
import swizzle.ir.Sizes;

/**
 * What a kernel did on a GPU.
 *
 * @param device such as {@code NVIDIA H100 (sm_90)}
 * @param sizes those that ran, in order; a failure is at the last
 * @param againstSpec false where there is no spec, and the interpreted kernel stood in for it
 * @param bound the largest error allowed in a float, as a share of its scale; 0 with no floats
 * @param largestError the largest error seen, on that scale
 * @param failure null if every size passed
 */
public record GpuResult(
    String device,
    List<Sizes> sizes,
    boolean againstSpec,
    double bound,
    double largestError,
    @Nullable Diagnostic failure) {
  public boolean passed() {
    return failure == null;
  }

  GpuResult failedAt(Sizes further, Diagnostic reason) {
    List<Sizes> ran = Stream.concat(sizes.stream(), Stream.of(further)).toList();
    return new GpuResult(device, ran, againstSpec, bound, largestError, reason);
  }
}
