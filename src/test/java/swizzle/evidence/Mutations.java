package swizzle.evidence;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The slips that a programmer makes, each as one edit of a kernel's body. */
final class Mutations {
  /** An operator between spaces, or a name, may become any other of its row. */
  private static final List<List<String>> CONFUSABLE =
      List.of(
          List.of(" + ", " - ", " * "),
          List.of(" / ", " % "),
          List.of(" & ", " | ", " ^ "),
          List.of(" << ", " >> "),
          List.of(" < ", " <= ", " > ", " >= "),
          List.of(" == ", " != "),
          List.of(" && ", " || "),
          List.of(" += ", " -= "),
          List.of(" ^= ", " |= "),
          List.of("max(", "min("),
          List.of("threadIdx.x", "threadIdx.y", "blockIdx.x"),
          List.of("blockDim.x", "gridDim.x"),
          List.of("__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync"));

  private static final List<String> MASKS =
      List.of("0xffffffff", "0x7fffffff", "0xfffffffe", "0xffff", "0x1");

  /** An int of the kernel's outermost scope, or a loop's counter. */
  private static final Pattern INTEGER = Pattern.compile("(?m)(^  |\\()int (\\w+) =");

  private final String body;

  /** Each kind of edit has a list of its own, so that the rare kinds are tried too. */
  private final List<List<String>> kinds = new ArrayList<>();

  private Mutations(String body) {
    this.body = body;
    replace("(?<![\\w.])\\d+(?![\\w.])", number -> neighbours(Integer.parseInt(number.group())));
    replace("0x\\w+", mask -> MASKS);
    for (List<String> row : CONFUSABLE) {
      replace(String.join("|", row.stream().map(Pattern::quote).toList()), operator -> row);
    }
    replace(" = 0;", start -> List.of(";"));
    replace("(?m)^ +(?!int |unsigned |float|__shared__)\\w.*;\n", statement -> List.of(""));
    replace("if \\([^()]*\\)", guard -> List.of("if (true)"));
    replace(
        "__syncthreads\\(\\)",
        barrier -> List.of("__syncwarp()", "if (threadIdx.x < 8) __syncthreads()"));
    List<MatchResult> integers = INTEGER.matcher(body).results().toList();
    String names = String.join("|", integers.stream().map(found -> found.group(2)).toList());
    String read = "(?<!int |\\.)\\b(n|" + names + ")\\b(?! \\S{0,2}(?<![<>=!])= | >>=|\\+\\+)";
    replace(read, name -> List.of("(" + name.group() + " + 1)", "(" + name.group() + " - 1)"));
    // Not the counter in a loop's test: each endless loop takes seconds to refuse.
    replace(
        "(?<!; )" + read,
        name ->
            integers.stream()
                .filter(other -> !other.group(1).equals("("))
                .filter(other -> body.indexOf('\n', other.end()) < name.start())
                .map(other -> other.group(2))
                .toList());
  }

  /** Up to {@code count} bodies, distinct from each other and from the original. */
  static List<String> of(String body, int count, Random random) {
    List<List<String>> kinds = new Mutations(body).kinds;
    kinds.forEach(kind -> Collections.shuffle(kind, random));
    Set<String> mutants = new LinkedHashSet<>();
    while (mutants.size() < count && !kinds.stream().allMatch(List::isEmpty)) {
      List<String> kind = kinds.get(random.nextInt(kinds.size()));
      if (!kind.isEmpty()) {
        mutants.add(kind.remove(kind.size() - 1));
        mutants.remove(body);
      }
    }
    return List.copyOf(mutants);
  }

  private static List<String> neighbours(int number) {
    return List.of(number + 1, number - 1, number * 2, number / 2).stream()
        .map(other -> other < 0 ? "(" + other + ")" : other.toString())
        .toList();
  }

  private void replace(String pattern, Function<MatchResult, List<String>> replacements) {
    List<String> mutants = new ArrayList<>();
    for (MatchResult found : Pattern.compile(pattern).matcher(body).results().toList()) {
      for (String replacement : replacements.apply(found)) {
        mutants.add(body.substring(0, found.start()) + replacement + body.substring(found.end()));
      }
    }
    kinds.add(mutants);
  }
}
