package swizzle.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was proved of a kernel, and what the kernel costs.
 *
 * @param sizes those at which it holds, for all array contents
 * @param resultsChecked false where there was no spec, so that only hazards were ruled out
 * @param assumptions what the proof took for granted
 * @param fallback the name of the fallback kernel, which was proved too
 * @param cost of the costliest warp; after synthesis, in the generated text
 * @param lines the same for each source line that costs anything
 */
public record Proof(
    List<Map<String, Long>> sizes,
    boolean resultsChecked,
    List<String> assumptions,
    @Nullable String fallback,
    Cost cost,
    List<Line> lines) {
  /**
   * The work of one warp.
   *
   * @param shuffles of 32 bits each
   * @param selects choices between two registers of data
   * @param bankConflicts the extra passes over shared memory
   * @param sectors the 32-byte sectors of global memory that its accesses touch
   */
  public record Cost(long shuffles, long selects, long bankConflicts, long sectors) {}

  public record Line(Position position, Cost cost) {}
}
