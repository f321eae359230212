package swizzle.term;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import swizzle.ir.BinaryOp;
import swizzle.ir.Scalar;

/** Bounds on an integer term, both inclusive, from a shallow look at its shape. */
public record Range(long low, long high) {
  private static final int DEPTH = 12;

  /** Nothing wider is tracked, so that arithmetic on bounds cannot overflow. */
  private static final long WIDEST = 1L << 40;

  /** Null where the term may be any value of a 64-bit type. */
  public static @Nullable Range of(Term term) {
    return of(term, DEPTH);
  }

  /** The comparison's outcome, if the bounds decide it. */
  static @Nullable Term compare(BinaryOp op, Term left, Term right) {
    int depth = left.hasData() || right.hasData() ? 3 : DEPTH;
    Range a = of(left, depth);
    Range b = of(right, depth);
    if (a == null || b == null) {
      return null;
    }
    boolean less = a.low < b.high;
    boolean greater = a.high > b.low;
    boolean equal = a.low <= b.high && b.low <= a.high;
    boolean onLess = op == BinaryOp.LT || op == BinaryOp.LE || op == BinaryOp.NE;
    boolean onGreater = op == BinaryOp.GT || op == BinaryOp.GE || op == BinaryOp.NE;
    boolean onEqual = op == BinaryOp.EQ || op == BinaryOp.LE || op == BinaryOp.GE;
    boolean mayHold = (less && onLess) || (greater && onGreater) || (equal && onEqual);
    boolean mayFail = (less && !onLess) || (greater && !onGreater) || (equal && !onEqual);
    return mayHold && mayFail ? null : Terms.truth(mayHold);
  }

  private static @Nullable Range of(Term term, int depth) {
    Scalar type = term.type;
    Range range = depth == 0 || !type.isInteger() ? null : derive(term, depth - 1);
    if (range != null && range.fits(type)) {
      return range;
    } else if (type == Scalar.BOOL) {
      return new Range(0, 1);
    } else if (!type.isInteger() || type.size() == 8) {
      return null;
    }
    long values = 1L << type.bits();
    return type.isSigned() ? new Range(-values / 2, values / 2 - 1) : new Range(0, values - 1);
  }

  private boolean fits(Scalar type) {
    return low >= (type.isSigned() ? -WIDEST : 0)
        && high <= (type == Scalar.BOOL ? 1 : WIDEST)
        && type.wrap(low) == low
        && type.wrap(high) == high;
  }

  private static @Nullable Range derive(Term term, int depth) {
    if (term instanceof Term.Const known) {
      return new Range(known.value, known.value);
    } else if (term instanceof Term.Unknown unknown) {
      return unknown.hole.range() > 0 ? new Range(0, unknown.hole.range() - 1) : null;
    } else if (term instanceof Term.Convert convert) {
      return of(convert.operand, depth);
    } else if (term instanceof Term.Ite ite) {
      return union(of(ite.whenTrue, depth), of(ite.whenFalse, depth));
    } else if (term instanceof Term.Select select && !term.hasData()) {
      Range all = of(select.options.terms.get(0), depth / 2);
      for (Term option : select.options.terms) {
        all = union(all, of(option, depth / 2));
      }
      return all;
    } else if (term instanceof Term.Op op && !op.op.isComparison()) {
      Range a = of(op.left, depth);
      Range b = of(op.right, depth);
      if (op.op == BinaryOp.AND && b != null && b.low >= 0) {
        return new Range(0, a != null && a.low >= 0 ? Math.min(a.high, b.high) : b.high);
      }
      return a == null || b == null ? null : combine(op.op, a, b);
    }
    return null;
  }

  private static @Nullable Range union(@Nullable Range a, @Nullable Range b) {
    return a == null || b == null
        ? null
        : new Range(Math.min(a.low, b.low), Math.max(a.high, b.high));
  }

  private static @Nullable Range combine(BinaryOp op, Range a, Range b) {
    boolean natural = a.low >= 0 && b.low >= 0;
    return switch (op) {
      case ADD -> new Range(a.low + b.low, a.high + b.high);
      case SUB -> new Range(a.low - b.high, a.high - b.low);
      case MUL -> product(a, b);
      case SHL ->
          b.low >= 0 && b.high < 31 ? product(a, new Range(1L << b.low, 1L << b.high)) : null;
      case SHR -> natural && b.high < 32 ? new Range(a.low >> b.high, a.high >> b.low) : null;
      case DIV -> natural && b.low > 0 ? new Range(a.low / b.high, a.high / b.low) : null;
      case REM -> b.low > 0 ? new Range(a.low >= 0 ? 0 : 1 - b.high, b.high - 1) : null;
      case AND -> a.low >= 0 ? new Range(0, a.high) : null;
      case OR, XOR ->
          natural ? new Range(0, Long.highestOneBit(a.high | b.high | 1) * 2 - 1) : null;
      case MIN -> new Range(Math.min(a.low, b.low), Math.min(a.high, b.high));
      case MAX -> new Range(Math.max(a.low, b.low), Math.max(a.high, b.high));
      default -> null;
    };
  }

  private static @Nullable Range product(Range a, Range b) {
    if ((double) Math.max(-a.low, a.high) * (double) Math.max(-b.low, b.high) > (double) WIDEST) {
      return null;
    }
    long[] corners = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Arrays.sort(corners);
    return new Range(corners[0], corners[3]);
  }
}
