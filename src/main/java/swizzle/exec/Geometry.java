package swizzle.exec;

import java.util.List;
import swizzle.diag.InputException;
import swizzle.ir.Arithmetic;
import swizzle.ir.BinaryOp;
import swizzle.ir.Expr;
import swizzle.ir.Intrinsic;
import swizzle.ir.Kernel;
import swizzle.ir.Scalar;
import swizzle.ir.Sizes;

/** Evaluates a kernel's directives at given sizes. */
public final class Geometry {
  private Geometry() {}

  public static long blocks(Kernel kernel, Sizes sizes) {
    double blocks = 1;
    for (long extent : grid(kernel, sizes)) {
      blocks *= (double) Math.max(0, extent);
    }
    return (long) blocks;
  }

  public static List<Long> grid(Kernel kernel, Sizes sizes) {
    return kernel.grid().stream().map(axis -> evaluate(axis, sizes)).toList();
  }

  /** Whether the sizes satisfy every {@code assume}. */
  public static boolean admits(Kernel kernel, Sizes sizes) {
    for (Expr assumption : kernel.assumptions()) {
      if (evaluate(assumption, sizes) == 0) {
        return false;
      }
    }
    return true;
  }

  public static long evaluate(Expr expr, Sizes sizes) {
    if (expr instanceof Expr.Literal e) {
      return e.value();
    } else if (expr instanceof Expr.Name e && sizes.values().containsKey(e.variable().name())) {
      return sizes.get(e.variable().name());
    } else if (expr instanceof Expr.Binary e && e.left().type() instanceof Scalar type) {
      return Arithmetic.apply(e.op(), type, evaluate(e.left(), sizes), evaluate(e.right(), sizes));
    } else if (expr instanceof Expr.Logical e) {
      long left = evaluate(e.left(), sizes);
      return (left != 0) == e.isAnd() ? evaluate(e.right(), sizes) : left;
    } else if (expr instanceof Expr.Conditional e) {
      return evaluate(evaluate(e.condition(), sizes) != 0 ? e.whenTrue() : e.whenFalse(), sizes);
    } else if (expr instanceof Expr.Cast e
        && e.operand().type() instanceof Scalar from
        && e.type() instanceof Scalar to) {
      return Arithmetic.convert(from, to, evaluate(e.operand(), sizes));
    } else if (expr instanceof Expr.Unary e && e.type() instanceof Scalar type) {
      long operand = evaluate(e.operand(), sizes);
      return switch (e.op()) {
        case NEGATE -> Arithmetic.apply(BinaryOp.SUB, type, 0, operand);
        case COMPLEMENT -> type.wrap(~operand);
        case NOT -> operand ^ 1;
      };
    } else if (expr instanceof Expr.IntrinsicCall e && e.type() instanceof Scalar type) {
      if (e.intrinsic() == Intrinsic.MIN || e.intrinsic() == Intrinsic.MAX) {
        return Arithmetic.apply(
            e.intrinsic() == Intrinsic.MIN ? BinaryOp.MIN : BinaryOp.MAX,
            type,
            evaluate(e.arguments().get(0), sizes),
            evaluate(e.arguments().get(1), sizes));
      } else if (e.intrinsic() == Intrinsic.ABS) {
        long operand = evaluate(e.arguments().get(0), sizes);
        return Arithmetic.apply(
            BinaryOp.MAX, type, operand, Arithmetic.apply(BinaryOp.SUB, type, 0, operand));
      }
    }
    throw new InputException(
        expr.span(), "a directive may hold only constants, sizes and arithmetic on them");
  }
}
