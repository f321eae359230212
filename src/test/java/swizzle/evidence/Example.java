package swizzle.evidence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A correct kernel and its spec, cut around the kernel's body.
 *
 * @param head the helpers and directives, and the kernel up to its opening brace
 */
record Example(String name, String head, String body, String spec) {
  private static final Path HAND_WRITTEN = Path.of("src/test/resources/swizzle/evidence/kernels");
  private static final Pattern KERNEL = Pattern.compile("(?s)(.*__global__[^{]*\\{)(.*?\n)}\n(.*)");
  private static final Pattern BEYOND_THE_EMULATOR =
      Pattern.compile("swizzle: fallback|__global__[^{]*\\b(char|__half|__nv_fp8_\\w+) \\*");

  static List<Example> all() throws IOException {
    List<Example> examples = new ArrayList<>();
    for (Path file : filesOf(Path.of("generated"))) {
      // The emulator runs one kernel of a file, on elements of 32 bits.
      if (!BEYOND_THE_EMULATOR.matcher(Files.readString(file)).find()) {
        examples.add(read(file, specOf(file)));
      }
    }
    for (Path file : filesOf(HAND_WRITTEN)) {
      examples.add(read(file, ""));
    }
    return examples;
  }

  /** The kernel with another body, and no spec. */
  String kernel(String otherBody) {
    return head + otherBody + "}\n";
  }

  String kernelName() {
    return find("__global__ void (\\w+)", head);
  }

  String parameters() {
    return find("__global__ void \\w+\\(([^)]*)", head);
  }

  /** The arguments of a directive. */
  String directive(String word) {
    return find("// swizzle: " + word + "\\((.*)\\)", head);
  }

  private static Example read(Path file, String spec) throws IOException {
    // The emulator has no banks, so conflicts are allowed.
    Matcher parts =
        KERNEL.matcher(
            Files.readString(file).replaceAll("(?m)^(#include <|// swizzle: require).*\n", ""));
    if (!parts.matches()) {
      throw new IllegalArgumentException(file + " has no kernel");
    }
    return new Example(
        file.getFileName().toString(),
        parts.group(1),
        parts.group(2).replaceAll("(?m)^ *(//|#pragma).*\n", ""),
        spec.isEmpty() ? parts.group(3) : spec);
  }

  /** The spec that a generated file's sketch includes, after the constants that it defines. */
  private static String specOf(Path generated) throws IOException {
    Path sketch = Path.of("sketches", generated.getFileName().toString().replace(".cu", ".sketch"));
    String text = Files.readString(sketch);
    StringBuilder spec = new StringBuilder();
    text.substring(0, text.indexOf("#include \""))
        .lines()
        .filter(line -> line.startsWith("#define"))
        .forEach(line -> spec.append(line).append('\n'));
    return spec + Files.readString(sketch.resolveSibling(find("#include \"(.*)\"", text)));
  }

  private static List<Path> filesOf(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  private static String find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1);
  }
}
