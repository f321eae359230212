package swizzle.holes;

import java.util.List;
import swizzle.ir.BinaryOp;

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

  /**
   * The formula modulo {@code n}, never negative, with no more operations than these points need.
   */
  Formula modulo(Formula formula, int n) {
    long least = least(formula);
    if (least >= 0 && greatest(formula) < n) {
      return formula;
    } else if (n == 1) {
      return Formulas.ZERO;
    } else if (Integer.bitCount(n) == 1) {
      return Formulas.of(BinaryOp.AND, formula, n - 1);
    } else if (least >= -2L * n) {
      int lift = least >= 0 ? 0 : (int) (-least + n - 1) / n * n;
      return Formulas.of(BinaryOp.REM, Formulas.of(BinaryOp.ADD, formula, lift), n);
    }
    Formula positive = Formulas.of(BinaryOp.ADD, Formulas.of(BinaryOp.REM, formula, n), n);
    return Formulas.of(BinaryOp.REM, positive, n);
  }
}
