package swizzle.synth;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import swizzle.api.Message;
import swizzle.api.Report;
import swizzle.api.Request;
import swizzle.api.Status;
import swizzle.api.Swizzle;

/**
 * Each sketch states what it expects in comments: {@code status:}, if it is not solved; {@code
 * hole:} for each hole in order, or for none; {@code shuffles:}; and {@code says:}, a part of the
 * message.
 */
class SketchCasesTest {
  static List<Path> sketches() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/swizzle/synth"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("sketches")
  void endsAsItsCommentsSay(Path sketch) throws IOException {
    String text = Files.readString(sketch);
    Report report = Swizzle.synthesize(new Request(sketch));
    String said = report.messages().stream().map(Message::rendered).collect(Collectors.joining());

    Status status =
        expected("status", text).stream().map(Status::valueOf).findFirst().orElse(Status.SOLVED);
    assertEquals(status, report.status(), said);
    for (String part : expected("says", text)) {
      assertTrue(said.contains(part), said);
    }
    if (!expected("hole", text).isEmpty()) {
      assertEquals(
          expected("hole", text), report.holes().stream().map(Report.Solution::formula).toList());
    }
    for (String shuffles : expected("shuffles", text)) {
      assertEquals(Long.parseLong(shuffles), report.proof().cost().shuffles());
    }
  }

  private static List<String> expected(String key, String text) {
    return Pattern.compile("// " + key + ": (.*)")
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
