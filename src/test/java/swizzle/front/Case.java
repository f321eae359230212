package swizzle.front;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input from a file under {@code src/test/resources/front}.
 *
 * <p>Each case starts at a line {@code // case: TITLE}. What precedes a file's first case is its
 * frame, in which {@code CASE} stands for the case's text. In that text:
 *
 * <ul>
 *   <li>{@code //| } starts a line of the expected diagnostic;
 *   <li>{@code //$ OPTION VALUE} gives a command-line option;
 *   <li>{@code // file: NAME} starts another file, which lies beside the case.
 * </ul>
 */
record Case(String title, String text, List<String> options, String diagnostic) {
  private static final Path ROOT = Path.of("src/test/resources/front");

  static List<Case> in(String folder) {
    try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
      List<Case> cases = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        String[] parts = Files.readString(file).split("(?m)^// case: ", -1);
        for (int at = 1; at < parts.length; at++) {
          cases.add(parse(file, parts[0], parts[at].lines().toList()));
        }
      }
      return cases;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Case parse(Path file, String frame, List<String> lines) {
    String text =
        lines.stream()
            .skip(1)
            .filter(line -> !line.startsWith("//|") && !line.startsWith("//$"))
            .collect(Collectors.joining("\n"));
    return new Case(
        file.getFileName() + ": " + lines.get(0),
        frame.replace("CASE", text.stripTrailing()),
        after("//$ ", lines),
        after("//| ", lines).stream().map(line -> line + "\n").collect(Collectors.joining()));
  }

  private static List<String> after(String prefix, List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  /** Writes the case's files, each as {@code saving} changes it. */
  Input write(Path folder, UnaryOperator<String> saving) throws IOException {
    for (String part : ("case.cu\n" + text).split("(?m)^// file: ", -1)) {
      Path file = folder.resolve(part.substring(0, part.indexOf('\n')));
      Files.createDirectories(file.getParent());
      Files.writeString(file, saving.apply(part.substring(part.indexOf('\n') + 1)));
    }
    String spec = option("--spec");
    return new Input(
        folder.resolve("case.cu"),
        spec == null ? null : folder.resolve(spec),
        option("--kernel"),
        all("-D"),
        all("-I").stream().map(folder::resolve).toList(),
        option("--block"),
        option("--grid"),
        all("--assume"),
        all("--extent"));
  }

  private List<String> all(String option) {
    return after(option + " ", options);
  }

  private @Nullable String option(String name) {
    return all(name).stream().findFirst().orElse(null);
  }

  @Override
  public String toString() {
    return title;
  }
}
