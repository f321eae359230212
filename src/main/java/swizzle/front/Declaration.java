package swizzle.front;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declaration of a file, a namespace or a struct. It is read only once something reaches it. */
final class Declaration {
  private final Tokens tokens;
  private final Token start;
  private final @Nullable Tokens templateParameters;
  private final Scope home;
  private final int order;
  private final boolean externC;

  Declaration(
      Tokens tokens,
      Token start,
      @Nullable Tokens templateParameters,
      Scope home,
      boolean externC) {
    this.tokens = tokens;
    this.start = start;
    this.templateParameters = templateParameters;
    this.home = home;
    this.order = home.nextOrder();
    this.externC = externC;
  }

  /** What follows the template's parameters, without a closing semicolon. */
  Tokens tokens() {
    return tokens;
  }

  /** The very first token, which carries the comments. */
  Token start() {
    return start;
  }

  boolean isTemplate() {
    return templateParameters != null && !templateParameters.isEmpty();
  }

  /** Whether it starts with {@code template <>}. */
  boolean isSpecialisation() {
    return templateParameters != null && templateParameters.isEmpty();
  }

  List<Tokens> templateParameters() {
    return templateParameters == null ? List.of() : templateParameters.splitTypes();
  }

  Scope home() {
    return home;
  }

  int order() {
    return order;
  }

  boolean isExternC() {
    return externC;
  }

  /** The same declaration as a member of the namespace that its name is qualified with. */
  Declaration movedTo(Scope namespace) {
    return new Declaration(tokens, start, templateParameters, namespace, externC);
  }

  /** A new scope in which to read it, which sees what was declared before it. */
  Scope newScope() {
    return home.seenFrom(order);
  }
}
