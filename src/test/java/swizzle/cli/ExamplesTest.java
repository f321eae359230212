package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static swizzle.cli.Ran.swizzle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  private static final String STALE = "run src/scripts/regenerate";

  static List<String> examples() throws IOException {
    return stems("sketches");
  }

  private static List<String> stems(String directory) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(directory))) {
      return files
          .map(file -> file.getFileName().toString().replaceFirst("\\.\\w+$", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theGeneratedFileIsCurrent(String name) throws IOException {
    Ran ran = swizzle("synth", "sketches/" + name + ".sketch", "--no-cache", "-o", "-").exits(0);
    assertEquals(Files.readString(Path.of("generated", name + ".cu")), ran.out(), STALE);
  }

  @Test
  void everyGeneratedFileHasItsSketch() throws IOException {
    assertEquals(examples(), stems("generated"), STALE);
  }

  @Test
  void theReadmeQuotesTheRealFiles() throws IOException {
    String files =
        Files.readString(Path.of("specs/stencil.c"))
            + Files.readString(Path.of("sketches/stencil.sketch"))
            + Files.readString(Path.of("generated/stencil.cu"));
    List<MatchResult> quotes =
        Pattern.compile("```(?:c|cuda)\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("README.md")))
            .results()
            .toList();
    assertEquals(3, quotes.size());
    quotes.forEach(quote -> assertTrue(files.contains(quote.group(1)), quote.group(1)));
  }

  @Test
  void theReadmeShowsTheRealReport(@TempDir Path folder) throws IOException {
    Path output = folder.resolve("stencil.cu");
    String report = swizzle("synth", "sketches/stencil.sketch", "-o", output).exits(0).out();
    String shown = report.replace(output.toString(), "generated/stencil.cu");
    assertTrue(Files.readString(Path.of("README.md")).contains(shown), shown);
  }
}
