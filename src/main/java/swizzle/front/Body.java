package swizzle.front;

import java.util.List;
import swizzle.ir.Type;
import swizzle.ir.Variable;

/** What the statements of one function share. */
final class Body {
  /** {@link Types#AUTO} until a return statement tells. */
  Type returnType;

  List<Variable> parameters = List.of();

  /** A kernel's threads in each dimension; empty in any other function. */
  List<Integer> block = List.of();

  int openLoops;
  int openSwitches;

  Body(Type returnType) {
    this.returnType = returnType;
  }
}
