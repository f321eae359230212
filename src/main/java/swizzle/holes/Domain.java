package swizzle.holes;

import java.util.List;

/** The argument lists that a hole reaches; there is at least one. */
record Domain(List<long[]> points) {
  int arity() {
    return points.get(0).length;
  }

  /** Zero where the hole has no such argument. */
  Formula argument(int position) {
    return position < arity() ? new Formula.Argument(position) : Formulas.ZERO;
  }

  long least(Formula formula) {
    long least = Long.MAX_VALUE;
    for (long[] point : points) {
      least = Math.min(least, formula.evaluate(point));
    }
    return least;
  }

  long greatest(Formula formula) {
    long greatest = Long.MIN_VALUE;
    for (long[] point : points) {
      greatest = Math.max(greatest, formula.evaluate(point));
    }
    return greatest;
  }

  /** The {@code m} of an argument that runs over {@code [0, m)}. */
  int span(int position) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, greatest(argument(position)) + 1));
  }
}
