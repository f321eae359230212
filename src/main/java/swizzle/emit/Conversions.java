package swizzle.emit;

import swizzle.ir.Expr;
import swizzle.ir.Scalar;
import swizzle.ir.Type;

/** C's implicit conversions, which decide where a cast must be written. */
final class Conversions {
  private Conversions() {}

  static Type promoted(Type type) {
    return type instanceof Scalar scalar && scalar.isInteger() && scalar.size() < 4
        ? Scalar.INT
        : type;
  }

  /** The type in which C combines operands of these types. */
  static Type common(Type first, Type second) {
    if (!(promoted(first) instanceof Scalar a) || !(promoted(second) instanceof Scalar b)) {
      return first;
    }
    if ((a == Scalar.UNSIGNED_LONG && b == Scalar.LONG_LONG)
        || (b == Scalar.UNSIGNED_LONG && a == Scalar.LONG_LONG)) {
      return Scalar.UNSIGNED_LONG_LONG;
    }
    // Otherwise the scalars are declared in the order of their rank.
    return a.compareTo(b) >= 0 ? a : b;
  }

  /** The operand of an implicit cast, or else the expression itself. */
  static Expr unconverted(Expr expr) {
    return expr instanceof Expr.Cast cast && cast.implicit() ? cast.operand() : expr;
  }

  static Expr convert(Expr expr, Type type) {
    return expr.type().equals(type) ? expr : new Expr.Cast(type, expr, true, expr.span());
  }
}
