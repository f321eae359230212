package swizzle.ir;

import swizzle.diag.Span;

/**
 * One unknown function of a sketch.
 *
 * @param id unique in its program
 * @param range the {@code n} of a transform or a partition, or the number of choices; otherwise 0
 */
public record Hole(int id, Kind kind, int range, Span span) implements Comparable<Hole> {
  /** Each kind lists the arguments that {@link Expr.HoleCall} has for it. */
  public enum Kind {
    /** {@code (i[, k])} as ints, giving an int. */
    XFORM("?sw_xform"),
    /** {@code (v...)} as ints, giving an int. */
    PART("?sw_part"),
    /** {@code (v...)} as ints, giving a bool. */
    COND("?sw_cond"),
    /** None, giving an int. */
    CONSTANT("??"),
    /** The alternatives, converted to the call's type. */
    CHOOSE("?choose");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    public String spelling() {
      return spelling;
    }
  }

  @Override
  public int compareTo(Hole other) {
    return Integer.compare(id, other.id);
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Hole hole && hole.id == id;
  }
}
