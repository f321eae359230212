package swizzle.ir;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Library functions. A proof knows only that each gives equal results on equal operands. */
public enum MathFunction {
  SQRT,
  RSQRT,
  EXP,
  EXP2,
  LOG,
  LOG2,
  SIN,
  COS,
  TANH,
  FLOOR,
  CEIL,
  RINT,
  POW,
  FDIVIDE;

  /** The function that {@code exp}, {@code expf} or {@code __expf} names, and so on. */
  public static @Nullable MathFunction named(String spelling) {
    for (MathFunction function : values()) {
      String name = function.name().toLowerCase(Locale.ROOT);
      if (spelling.equals(name)
          || spelling.equals(name + "f")
          || spelling.equals("__" + name + "f")) {
        return function;
      }
    }
    return null;
  }

  public int arity() {
    return this == POW || this == FDIVIDE ? 2 : 1;
  }

  /** The value on concrete operands; {@code b} is ignored by functions of one operand. */
  public double apply(double a, double b) {
    return switch (this) {
      case SQRT -> Math.sqrt(a);
      case RSQRT -> 1 / Math.sqrt(a);
      case EXP -> StrictMath.exp(a);
      case EXP2 -> StrictMath.pow(2, a);
      case LOG -> StrictMath.log(a);
      case LOG2 -> StrictMath.log(a) / StrictMath.log(2);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TANH -> StrictMath.tanh(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case RINT -> Math.rint(a);
      case POW -> StrictMath.pow(a, b);
      case FDIVIDE -> a / b;
    };
  }
}
