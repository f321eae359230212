package swizzle.api;

import swizzle.diag.Span;

/** A place in an input. Lines and columns count from 1. */
public record Position(String file, int line, int column) {
  static Position of(Span span) {
    return new Position(span.source().name(), span.line(), span.column());
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
