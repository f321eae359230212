package swizzle.front;

import java.util.Set;

/** A reading position in a run of tokens. */
final class Cursor {
  private final Tokens tokens;
  private int at;

  Cursor(Tokens tokens) {
    this.tokens = tokens;
  }

  boolean done() {
    return at >= tokens.size();
  }

  Token peek() {
    return tokens.get(at);
  }

  /** What is still unread. */
  Tokens rest() {
    return tokens.from(at);
  }

  boolean at(String text) {
    return tokens.is(at, text);
  }

  boolean at(String text, String next) {
    return tokens.is(at, text) && tokens.is(at + 1, next);
  }

  boolean atAny(Set<String> texts) {
    return !done() && texts.contains(peek().text());
  }

  boolean atIdentifier() {
    return !done() && peek().isIdentifier();
  }

  Token next() {
    return tokens.get(at++);
  }

  /** Reads the next {@code count} tokens. */
  Tokens take(int count) {
    at += count;
    return tokens.slice(at - count, at);
  }

  boolean accept(String text) {
    boolean found = at(text);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw Errors.expected(peek(), "'" + text + "'");
    }
  }

  void expectEnd(String what) {
    if (!done()) {
      throw Errors.expected(peek(), what);
    }
  }

  Token identifier() {
    if (!atIdentifier()) {
      throw Errors.expected(peek(), "a name");
    }
    return next();
  }

  /** Reads a pair of brackets, and gives what they enclose. */
  Tokens group(String opener) {
    expect(opener);
    Tokens inside = tokens.inside(at - 1);
    at += inside.size() + 1;
    return inside;
  }

  /** Reads {@code <...>}, and gives what it encloses. */
  Tokens angles() {
    Token opener = peek();
    expect("<");
    int close = tokens.closingAngle(at - 1);
    if (close < 0) {
      throw opener.error("this '<' is never closed");
    }
    Tokens inside = tokens.slice(at, close);
    at = close + 1;
    return inside;
  }
}
