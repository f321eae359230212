package swizzle.ir;

/** C's binary operators that evaluate both operands, and {@code min} and {@code max}. */
public enum BinaryOp {
  MUL("*"),
  DIV("/"),
  REM("%"),
  ADD("+"),
  SUB("-"),
  SHL("<<"),
  SHR(">>"),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">="),
  EQ("=="),
  NE("!="),
  AND("&"),
  XOR("^"),
  OR("|"),
  /** In a tree this is {@link Intrinsic#MIN}; only terms use it as an operator. */
  MIN("min"),
  MAX("max");

  private final String symbol;

  BinaryOp(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  public boolean isComparison() {
    return this == LT || this == LE || this == GT || this == GE || this == EQ || this == NE;
  }

  public boolean isShift() {
    return this == SHL || this == SHR;
  }
}
