package swizzle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final Path ROOT = Path.of("src/main/java/swizzle");
  private static final List<String> ORDER =
      List.of(
          "diag", "ir", "front", "term", "logic", "holes", "exec", "smt", "verify", "cost", "synth",
          "emit", "gpu", "explain", "driver", "api", "cli");

  @Test
  void everyPackageHasAPlaceInTheOrderAndDescribesItself() throws IOException {
    assertEquals(
        List.of(),
        filesWhere(
            (stage, text) ->
                !ORDER.contains(stage)
                    || !Files.exists(ROOT.resolve(stage).resolve("package-info.java"))));
  }

  @Test
  void packagesUseOnlyEarlierOnes() throws IOException {
    assertEquals(
        List.of(),
        filesWhere(
            (stage, text) ->
                ORDER.subList(ORDER.indexOf(stage) + 1, ORDER.size()).stream()
                    .anyMatch(later -> uses(text, "swizzle." + later))));
  }

  @Test
  void theCommandLineUsesOnlyThePublicApi() throws IOException {
    assertEquals(
        List.of(),
        filesWhere(
            (stage, text) ->
                stage.equals("cli")
                    && ORDER.subList(0, ORDER.indexOf("api")).stream()
                        .anyMatch(internal -> uses(text, "swizzle." + internal))));
  }

  @ParameterizedTest
  @CsvSource({
    "com.github.javaparser, front",
    "com.microsoft.z3, smt",
    "jcuda, gpu",
    "picocli, cli",
    "com.google.gson, explain driver cli"
  })
  void eachLibraryStaysInItsPackage(String library, String homes) throws IOException {
    assertEquals(
        List.of(),
        filesWhere(
            (stage, text) -> !List.of(homes.split(" ")).contains(stage) && uses(text, library)));
    assertFalse(filesWhere((stage, text) -> uses(text, library)).isEmpty());
  }

  /** By an import or by a qualified name. */
  private static boolean uses(String text, String javaPackage) {
    return Pattern.compile("\\b" + Pattern.quote(javaPackage) + "\\.\\w").matcher(text).find();
  }

  private static List<Path> filesWhere(BiPredicate<String, String> test) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(ROOT)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (test.test(ROOT.relativize(file).getName(0).toString(), Files.readString(file))) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
