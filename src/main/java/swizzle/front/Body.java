package swizzle.front;

import java.util.List;
import org.jspecify.annotations.Nullable;
import swizzle.ir.Type;
import swizzle.ir.Variable;

/** What the statements of one function share. */
final class Body {
  /** {@link Types#AUTO} until a return statement tells. */
  Type returnType;

  /** Whether the source returns a reference, for which {@link #returnType} is a pointer. */
  final boolean returnsReference;

  /** A member function's object. */
  @Nullable Variable self;

  List<Variable> parameters = List.of();

  /** A kernel's; null in any other function. */
  @Nullable StructParameters structs;

  /** A kernel's threads in each dimension; empty in any other function. */
  List<Integer> block = List.of();

  int openLoops;
  int openSwitches;

  Body(Qualified result) {
    this.returnsReference = result.isReference();
    this.returnType = returnsReference ? result.pointer() : result.type();
  }
}
