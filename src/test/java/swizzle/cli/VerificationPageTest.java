package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static swizzle.cli.Ran.swizzle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import swizzle.verify.Verdict;

/** Runs each kernel of {@code docs/verification.md} with the command shown under it. */
class VerificationPageTest {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "```cuda\n([^`]*)```\n\n```console\n\\$ swizzle verify (\\S+)(.*)\n([^`]*)```");

  @Test
  void showsEachKindOfFaultWithItsRealMessage(@TempDir Path folder) throws IOException {
    String page = Files.readString(Path.of("docs/verification.md"));
    List<MatchResult> examples = EXAMPLE.matcher(page).results().toList();
    assertEquals(page.lines().filter("```console"::equals).count(), examples.size());
    Set<Verdict.Kind> shown = new TreeSet<>();
    for (MatchResult example : examples) {
      Path file = Files.writeString(folder.resolve(example.group(2)), example.group(1));
      List<Object> command = new ArrayList<>(List.of("verify", file));
      Pattern.compile("\\S+")
          .matcher(example.group(3))
          .results()
          .forEach(word -> command.add(word.group()));
      Ran ran = swizzle(command.toArray());
      assertEquals(example.group(4), (ran.err() + ran.out()).replace(folder + File.separator, ""));
      if (ran.status() == 1) {
        command.add("--json");
        String kind =
            swizzle(command.toArray()).json().getAsJsonObject("fault").get("kind").getAsString();
        shown.add(Verdict.Kind.valueOf(kind.toUpperCase(Locale.ROOT)));
      }
    }
    assertEquals(Arrays.asList(Verdict.Kind.values()), List.copyOf(shown));
  }

  @Test
  void theReadmeQuotesThePage() throws IOException {
    String readme = Files.readString(Path.of("README.md"));
    int start = readme.indexOf("swizzle verify next.cu");
    String quote = readme.substring(start, readme.indexOf("```", start));
    assertTrue(Files.readString(Path.of("docs/verification.md")).contains(quote), quote);
  }
}
