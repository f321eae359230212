package swizzle.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The variants of a sketch, and the best of them.
 *
 * @param status {@link Status#SOLVED} if there is a best, whatever became of the others
 * @param variants in the order given, with the last macro varying fastest
 * @param best its position in {@code variants}
 * @param cuda its generated text
 */
public record TuneReport(
    Status status,
    List<Message> messages,
    Tuning.Objective objective,
    List<Variant> variants,
    @Nullable Integer best,
    @Nullable String cuda)
    implements Answer {
  /**
   * One choice of macros.
   *
   * @param reached false if the budget ran out first; the status is then {@link Status#UNDECIDED}
   * @param shuffles the 32-bit shuffles for each 32 elements
   * @param shufflesPer which elements: {@code output}, or {@code input} in a reduction
   * @param registers of each thread, unless the objective is shuffles
   */
  public record Variant(
      Map<String, String> defines,
      Status status,
      boolean reached,
      List<Message> messages,
      @Nullable Double shuffles,
      @Nullable String shufflesPer,
      @Nullable Integer registers,
      @Nullable GpuRun gpu,
      @Nullable Timing timing) {}
}
