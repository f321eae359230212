package swizzle.holes;

import java.util.ArrayList;
import java.util.List;
import swizzle.diag.Span;
import swizzle.ir.Arithmetic;
import swizzle.ir.BinaryOp;
import swizzle.ir.Expr;
import swizzle.ir.Intrinsic;
import swizzle.ir.Scalar;

/** A function of a hole's arguments, in C's {@code int} arithmetic. A truth value is 0 or 1. */
public sealed interface Formula {
  long evaluate(long[] arguments);

  /** The typed tree over the given int arguments: a bool for a comparison, otherwise an int. */
  Expr toExpr(List<Expr> arguments, Span span);

  default List<Formula> operands() {
    return List.of();
  }

  /** The same operation with one of its operands replaced. */
  default Formula withOperand(int position, Formula operand) {
    List<Formula> parts = new ArrayList<>(operands());
    parts.set(position, operand);
    return this instanceof Operation operation
        ? new Operation(operation.op(), parts.get(0), parts.get(1))
        : this instanceof Choice
            ? new Choice(parts.get(0), parts.get(1), parts.get(2))
            : new BitCount(operand);
  }

  record Argument(int position) implements Formula {
    @Override
    public long evaluate(long[] arguments) {
      return arguments[position];
    }

    @Override
    public Expr toExpr(List<Expr> arguments, Span span) {
      return arguments.get(position);
    }
  }

  record Constant(int value) implements Formula {
    @Override
    public long evaluate(long[] arguments) {
      return value;
    }

    @Override
    public Expr toExpr(List<Expr> arguments, Span span) {
      return Expr.integer(value, span);
    }
  }

  record Operation(BinaryOp op, Formula left, Formula right) implements Formula {
    @Override
    public List<Formula> operands() {
      return List.of(left, right);
    }

    @Override
    public long evaluate(long[] arguments) {
      return Arithmetic.apply(op, Scalar.INT, left.evaluate(arguments), right.evaluate(arguments));
    }

    @Override
    public Expr toExpr(List<Expr> arguments, Span span) {
      return new Expr.Binary(
          op,
          left.toExpr(Scalar.INT, arguments, span),
          right.toExpr(Scalar.INT, arguments, span),
          op.isComparison() ? Scalar.BOOL : Scalar.INT,
          span);
    }
  }

  record Choice(Formula condition, Formula whenTrue, Formula whenFalse) implements Formula {
    @Override
    public List<Formula> operands() {
      return List.of(condition, whenTrue, whenFalse);
    }

    @Override
    public long evaluate(long[] arguments) {
      return (condition.evaluate(arguments) != 0 ? whenTrue : whenFalse).evaluate(arguments);
    }

    @Override
    public Expr toExpr(List<Expr> arguments, Span span) {
      return new Expr.Conditional(
          condition.toExpr(Scalar.BOOL, arguments, span),
          whenTrue.toExpr(Scalar.INT, arguments, span),
          whenFalse.toExpr(Scalar.INT, arguments, span),
          span);
    }
  }

  record BitCount(Formula operand) implements Formula {
    @Override
    public List<Formula> operands() {
      return List.of(operand);
    }

    @Override
    public long evaluate(long[] arguments) {
      return Integer.bitCount((int) operand.evaluate(arguments));
    }

    @Override
    public Expr toExpr(List<Expr> arguments, Span span) {
      Expr bits = operand.toExpr(Scalar.UNSIGNED, arguments, span);
      return new Expr.IntrinsicCall(Intrinsic.POPC, "__popc", List.of(bits), Scalar.INT, span);
    }
  }

  /** The typed tree, converted to {@code type}. */
  default Expr toExpr(Scalar type, List<Expr> arguments, Span span) {
    if (type == Scalar.BOOL && this instanceof Constant constant) {
      return new Expr.Literal(type, constant.value() != 0 ? 1 : 0, null, span);
    }
    Expr expr = toExpr(arguments, span);
    return expr.type() == type ? expr : new Expr.Cast(type, expr, true, span);
  }
}
