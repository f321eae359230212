package swizzle.diag;

/** One input text, with {@code \n} line ends, under the name that diagnostics show. */
public record Source(String name, String text) {
  @Override
  public String toString() {
    return name;
  }
}
