package swizzle.front;

import java.util.List;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Span;

/**
 * A name as it is used, with its qualifiers.
 *
 * @param token its first token
 * @param symbols what the input declares under it; empty for a built-in or unknown name
 * @param arguments the last template arguments written in it
 */
record Name(Token token, String text, List<Symbol> symbols, @Nullable Tokens arguments) {
  /** The name under which it would be built in. */
  String plain() {
    String name = text;
    for (String prefix : List.of("::", "cuda::", "std::")) {
      name = name.startsWith(prefix) ? name.substring(prefix.length()) : name;
    }
    return name;
  }

  boolean isType() {
    return symbols.isEmpty() ? BuiltinTypes.named(plain()) != null : Names.isType(symbols.get(0));
  }

  boolean isFunction() {
    return !symbols.isEmpty() && symbols.get(0) instanceof Symbol.Routine;
  }

  Span span() {
    return token.span();
  }
}
