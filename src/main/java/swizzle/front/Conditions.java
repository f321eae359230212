package swizzle.front;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import swizzle.diag.InputException;
import swizzle.ir.Expr;

/** Decides {@code #if}, {@code #ifdef} and their kin. */
final class Conditions {
  private static final Set<String> TOOLCHAIN_MACROS =
      Keywords.words(
          "CUDART_VERSION CUDA_VERSION __NVCC__ __GNUC__ __GNUC_MINOR__ CUB_VERSION THRUST_VERSION"
              + " CCCL_VERSION");
  private static final List<String> TOOLCHAIN_PREFIXES =
      List.of("__CUDA_ARCH", "__CUDACC_VER_", "__CUDA_API_VER_", "__CUDART_API_");

  private final Macros macros;
  private final Scope scope;

  Conditions(Macros macros, Scope scope) {
    this.macros = macros;
    this.scope = scope;
  }

  boolean holds(Token directive, List<Token> operands) {
    if (directive.text().endsWith("def")) {
      if (operands.isEmpty() || !operands.get(0).isWord()) {
        throw directive.error("'#" + directive.text() + "' needs a macro's name");
      }
      return isDefined(operands.get(0)) != directive.text().endsWith("ndef");
    }
    List<Token> numbers = new ArrayList<>();
    // Macros may themselves expand to "defined".
    for (Token token : withoutDefined(macros.expand(withoutDefined(operands)))) {
      numbers.add(widened(token));
    }
    Expr condition = Expressions.condition(Tokens.ofLine(numbers, directive.span()), scope);
    return Constants.value(condition, scope) != 0;
  }

  private List<Token> withoutDefined(List<Token> tokens) {
    List<Token> result = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (!token.is("defined")) {
        result.add(token);
        continue;
      }
      boolean enclosed = at + 1 < tokens.size() && tokens.get(at + 1).is("(");
      int name = at + (enclosed ? 2 : 1);
      at = enclosed ? name + 1 : name;
      if (at >= tokens.size()
          || !tokens.get(name).isWord()
          || (enclosed && !tokens.get(at).is(")"))) {
        throw token.error("'defined' needs a macro's name");
      }
      result.add(token.respelled(Token.Kind.NUMBER, isDefined(tokens.get(name)) ? "1" : "0"));
    }
    return result;
  }

  /** A condition computes in 64 bits, and takes a name that is no macro for 0. */
  private Token widened(Token token) {
    if (token.kind() == Token.Kind.NUMBER) {
      Expr.Literal literal = Literals.number(token);
      if (!literal.type().isInteger()) {
        throw token.error("a condition of the preprocessor takes only integers");
      }
      boolean unsigned = literal.value() < 0 || token.text().toLowerCase(Locale.ROOT).contains("u");
      String digits = Long.toUnsignedString(literal.value());
      return token.respelled(Token.Kind.NUMBER, digits + (unsigned ? "ull" : "ll"));
    }
    if (!token.isWord() || token.is("and") || token.is("or") || token.is("not")) {
      return token;
    }
    if (token.text().startsWith("__has_")) {
      throw Errors.unsupported(token.span(), token.quoted());
    }
    if (!isDefined(token) && BuiltinValues.isHeaderMacro(token.text())) {
      throw needsDefinition(token);
    }
    return token.respelled(Token.Kind.NUMBER, token.is("true") ? "1ll" : "0ll");
  }

  private boolean isDefined(Token name) {
    if (macros.isDefined(name.text())) {
      return true;
    }
    if (TOOLCHAIN_MACROS.contains(name.text())) {
      throw needsDefinition(name);
    }
    for (String prefix : TOOLCHAIN_PREFIXES) {
      if (name.text().startsWith(prefix)) {
        throw needsDefinition(name);
      }
    }
    return false;
  }

  private static InputException needsDefinition(Token name) {
    String example = name.is("__CUDA_ARCH__") ? "900" : "VALUE";
    return name.error(
        name.quoted()
            + " comes from the compiler or its headers; give the value that you compile with, as"
            + " in -D"
            + name.text()
            + "="
            + example);
  }
}
