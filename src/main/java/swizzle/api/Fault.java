package swizzle.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A counterexample, at the smallest size that has one.
 *
 * @param kind such as {@code wrong_result}, {@code out_of_bounds} or {@code race}
 * @param thread the one at fault; absent for an element that the kernel never writes
 * @param other the other access of a race, or the use of an undefined value
 * @param mismatch present for a wrong result
 * @param inputs the elements that show the fault, and their values; all others are zero
 */
public record Fault(
    String kind,
    Map<String, Long> sizes,
    @Nullable Site thread,
    @Nullable Site other,
    @Nullable Mismatch mismatch,
    Map<String, String> inputs) {
  /** One thread at one place in the source. */
  public record Site(Position position, List<Integer> block, int warp, int lane) {}

  /**
   * An output element that differs from the spec's. Long formulas are cut short.
   *
   * @param missing the terms of {@code expected} that {@code actual} lacks
   * @param extra the terms of {@code actual} that {@code expected} lacks
   * @param expectedValue the spec's value on the counterexample's inputs
   * @param actualValue the kernel's value on them
   * @param traced the input that most likely took a wrong turn, if one did
   * @param path the moves of {@code traced}, from its load to the store of the element
   */
  public record Mismatch(
      String element,
      String expected,
      String actual,
      List<String> missing,
      List<String> extra,
      String expectedValue,
      String actualValue,
      @Nullable String traced,
      List<Move> path) {}

  /**
   * One step of a value on its way to the wrong element, within one block.
   *
   * @param kind {@code load}, {@code store} or {@code shuffle}
   * @param place the element that is loaded or stored
   * @param fromLane the sender of a shuffle
   */
  public record Move(
      String kind,
      Position position,
      int warp,
      int lane,
      @Nullable String place,
      @Nullable Integer fromLane) {}
}
