package swizzle.front;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import swizzle.diag.Span;
import swizzle.ir.Expr;
import swizzle.ir.Stmt;
import swizzle.ir.Type;
import swizzle.ir.Variable;

/** What has been reached so far in one reading of the input. */
final class Unit {
  final Identifiers identifiers = new Identifiers();
  final Functions functions = new Functions();
  final Scope library = Scope.ofLibrary(this);
  final Set<String> macroNames = new HashSet<>();
  final Set<String> templateNames = new HashSet<>();

  /** File-scope variables, each after those that it needs. */
  final List<Stmt.Declare> globals = new ArrayList<>();

  /** The initialisers of the variables that cannot change. */
  final Map<Variable, Expr> constants = new HashMap<>();

  final IdentityHashMap<Type.Struct, Structs.Origin> structs = new IdentityHashMap<>();

  /** The names that each declaration, or each instance of one, turned out to declare. */
  final Map<Declaration, Map<String, Scope>> definitions = new HashMap<>();

  int declarations;
  int holes;
  long constantSteps;
  private long checkedTokens;
  private int depth;

  /** Counts work, which macros and templates can multiply. */
  void charge(int tokens, Span span) {
    checkedTokens += tokens;
    Limits.check(checkedTokens, Limits.CHECKED_TOKENS, span, "tokens of reached code");
  }

  /** Reads something that the one being read needs. */
  <T> T nested(Span span, Supplier<T> reader) {
    try {
      Limits.check(++depth, Limits.DEFINITION_DEPTH, span, "nested calls, types or templates");
      return reader.get();
    } finally {
      depth--;
    }
  }
}
