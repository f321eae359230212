package swizzle.exec;

import swizzle.ir.BinaryOp;
import swizzle.ir.Expr;
import swizzle.ir.Scalar;
import swizzle.term.Term;

/**
 * A short cut for sums and products of ints that are known and the same in every thread. They are
 * most of a spec's work, and here they need no terms. It has no effects, so it may give up
 * anywhere.
 */
final class UniformInts {
  /** The expression needs the {@link Evaluator}, as it does if it overflows. */
  static final long NONE = Long.MIN_VALUE;

  private UniformInts() {}

  static long of(Expr expr, Variables variables) {
    if (expr instanceof Expr.Name name) {
      return variables.uniform(name.variable()) instanceof Term.Const known
              && known.type == Scalar.INT
              && known.overflow == null
          ? known.value
          : NONE;
    } else if (expr instanceof Expr.Literal literal) {
      return literal.type() == Scalar.INT ? literal.value() : NONE;
    }
    return expr instanceof Expr.Binary binary ? ofOperation(binary, variables) : NONE;
  }

  private static long ofOperation(Expr.Binary binary, Variables variables) {
    BinaryOp op = binary.op();
    if (op != BinaryOp.ADD && op != BinaryOp.SUB && op != BinaryOp.MUL) {
      return NONE;
    }
    // The right operand is the shallow one in a long sum, so it is the cheap one to give up on.
    long right = of(binary.right(), variables);
    long left = right == NONE ? NONE : of(binary.left(), variables);
    long result =
        op == BinaryOp.ADD ? left + right : op == BinaryOp.SUB ? left - right : left * right;
    return left != NONE && result == (int) result ? result : NONE;
  }
}
