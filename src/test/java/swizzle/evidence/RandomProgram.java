package swizzle.evidence;

import java.util.List;
import java.util.Random;

/**
 * Writes the body of a random kernel over all the integer types. Thread {@code t} reads {@code x[t
 * * VALUES ...]} and writes {@code y[t * RESULTS ...]}. Given that signed data wraps, nothing in it
 * is undefined or depends on the order of evaluation.
 */
final class RandomProgram {
  static final int VALUES = 6;
  private static final int ELEMENTS = 4;
  static final int RESULTS = VALUES + ELEMENTS;

  private static final List<String> TYPES =
      List.of(
          ("bool,char,signed char,unsigned char,short,unsigned short,int,unsigned,long,"
                  + "unsigned long,long long,unsigned long long")
              .split(",", -1));
  private static final List<String> LITERALS =
      List.of(
          ("0 1 2 3 7 8 31 32 127 128 255 256 0x7fff 0x8000 65535 2147483647 2147483648 0x80000000"
                  + " 0xffffffff 4294967295 1u 5u 0377 0b101 1l 3ul 1ll 0x7fffffffffffffff"
                  + " 0x8000000000000000 0xffffffffffffffffull 'a' '\\xff' true false")
              .split(" ", -1));
  private static final List<String> ARITHMETIC = List.of("+", "-", "*", "&", "|", "^");
  private static final List<String> TESTS = List.of("<", "<=", ">", ">=", "==", "!=", "&&", "||");

  private final Random random;
  private int loops;

  private RandomProgram(Random random) {
    this.random = random;
  }

  static String body(Random random) {
    return new RandomProgram(random).body();
  }

  private String body() {
    StringBuilder text = new StringBuilder("int t = threadIdx.x;\n");
    for (int at = 0; at < VALUES; at++) {
      // The first is never a bool, so that it can be incremented.
      String type = pick(TYPES.subList(at == 0 ? 1 : 0, TYPES.size()));
      text.append("%s v%d = x[t * %d + %d];\n".formatted(type, at, VALUES, at));
    }
    text.append("%1$s a[%2$d] = {(%1$s)v1, (%1$s)v2};\n".formatted(pick(TYPES), ELEMENTS));
    text.append(statements(8, 2));
    for (int at = 0; at < RESULTS; at++) {
      String value = at < VALUES ? "v" + at : "a[" + (at - VALUES) + "]";
      text.append("y[t * %d + %d] = %s;\n".formatted(RESULTS, at, value));
    }
    return text.toString();
  }

  private String statements(int count, int depth) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < count; at++) {
      text.append(depth > 0 && random.nextInt(3) == 0 ? control(depth - 1) : simple()).append('\n');
    }
    return text.toString();
  }

  private String simple() {
    return switch (random.nextInt(10)) {
      case 0, 1, 2 -> place() + " = " + expression(3) + ";";
      case 3, 4, 5, 6 -> place() + " " + operation("=", 2) + ";";
      case 7 ->
          "v" + random.nextInt(1, VALUES) + " = " + pick("v0++", "v0--", "++v0", "--v0") + ";";
      case 8 -> "v1 = v2 " + operation("=", 1) + ";";
      default -> loops == 0 ? "v0++;" : "if (" + test() + ") " + pick("break;", "continue;");
    };
  }

  private String control(int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> "if (%s) {\n%s}".formatted(test(), statements(2, depth));
      case 1 ->
          "if (%s) {\n%s} else {\n%s}"
              .formatted(test(), statements(2, depth), statements(1, depth));
      case 2 ->
          "switch ((%s + %s) & 3) {\ncase 0: %scase 1: %sbreak;\ndefault: %s}"
              .formatted(
                  value(), expression(0), statements(1, 0), statements(1, 0), statements(1, 0));
      default -> loop(depth);
    };
  }

  private String loop(int depth) {
    String counter = "i" + loops++;
    String body = statements(2, depth);
    loops--;
    return pick(
            "for (int %1$s = 0; %1$s < %2$s; %1$s++) {\n%3$s}",
            "{ int %1$s = %2$s; while (%1$s-- > 0) {\n%3$s} }",
            "{ int %1$s = 0; do {\n%3$s} while (++%1$s < %2$s); }")
        .formatted(counter, pick("2", "3", "t"), body);
  }

  private String test() {
    return value() + " " + pick(TESTS) + " " + expression(1);
  }

  private String expression(int depth) {
    if (depth == 0) {
      return random.nextInt(3) == 0 ? pick(LITERALS) : random.nextInt(8) == 0 ? index() : place();
    }
    String operand = expression(random.nextInt(depth));
    String text =
        switch (random.nextInt(9)) {
          case 0 -> pick("- ", "~", "!", "+ ") + operand;
          case 1 -> "(" + pick(TYPES) + ")" + operand;
          case 2 -> operand + " ? " + expression(depth - 1) + " : " + expression(depth - 1);
          case 3 -> operand + " " + pick(TESTS) + " " + expression(depth - 1);
          // No brackets, so that precedence decides.
          case 4 -> String.join(" ", operand, pick(ARITHMETIC), value(), pick(TESTS), value());
          default -> operand + " " + operation("", depth - 1);
        };
    return "(" + text + ")";
  }

  /** An operator and its right operand. No divisor is 0 or -1, and no shift is too long. */
  private String operation(String suffix, int depth) {
    String operand = expression(depth);
    return switch (random.nextInt(6)) {
      case 0 -> pick("/", "%") + suffix + " ((" + operand + " | 2) & ~1)";
      case 1 -> pick("<<", ">>") + suffix + " (" + operand + " & 31)";
      default -> pick(ARITHMETIC) + suffix + " " + operand;
    };
  }

  private String place() {
    return random.nextInt(4) == 0 ? "a[" + index() + " & " + (ELEMENTS - 1) + "]" : value();
  }

  private String value() {
    return "v" + random.nextInt(VALUES);
  }

  private String index() {
    return loops > 0 && random.nextBoolean() ? "i" + random.nextInt(loops) : pick("t", "1", "2");
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
