package swizzle.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a user of the API can see. */
class SurfaceTest {
  private static List<Path> list(Path directory) throws Exception {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  @Test
  void signaturesNameOnlyTheApiAndTheJdk() throws Exception {
    Path classes = Path.of(Swizzle.class.getResource("Swizzle.class").toURI()).getParent();
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    String[] arguments =
        Stream.concat(Stream.of("-protected"), list(classes).stream().map(Path::toString))
            .toArray(String[]::new);
    assertEquals(0, ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments));
    List<String> packages =
        Pattern.compile("\\b([a-z][a-z0-9]*\\.)+(?=[A-Z])")
            .matcher(text.toString())
            .results()
            .map(MatchResult::group)
            .filter(name -> !name.startsWith("java."))
            .distinct()
            .toList();
    assertEquals(List.of("swizzle.api."), packages, text.toString());
  }

  @Test
  void everyOtherPackageSaysThatItIsInternal() throws Exception {
    for (Path directory : list(Path.of("src/main/java/swizzle"))) {
      String overview = Files.readString(directory.resolve("package-info.java"));
      assertTrue(
          directory.endsWith("api") || overview.contains("* Internal. "),
          directory + "/package-info.java must begin with 'Internal.'");
    }
  }

  @Test
  void theCommandLineUsesOnlyTheApi() throws Exception {
    Pattern internal = Pattern.compile("import (static )?swizzle\\.(?!api\\.|cli\\.)");
    for (Path file : list(Path.of("src/main/java/swizzle/cli"))) {
      assertEquals(0, internal.matcher(Files.readString(file)).results().count(), file.toString());
    }
  }
}
