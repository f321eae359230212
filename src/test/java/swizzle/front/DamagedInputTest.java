package swizzle.front;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import swizzle.diag.InputException;
import swizzle.diag.Source;

/** Fuzzed text ends in a program or in a diagnostic with a position, never in a crash. */
class DamagedInputTest {
  private static final Pattern PIECE = Pattern.compile("\\w+\\s*|\\W\\s*");
  private static final int ROUNDS =
      "full".equals(System.getProperty("swizzle.evidence")) ? 5_000 : 200;
  private static final List<String> TEXTS =
      Stream.of("constants", "proved", "solved")
          .flatMap(folder -> Case.in(folder).stream())
          .map(Case::text)
          .toList();

  @Test
  void damagedTokens() {
    fuzz("tokens", DamagedInputTest::withSlip);
  }

  @Test
  void damagedBytes() {
    fuzz("bytes", DamagedInputTest::withNoise);
  }

  @Test
  void randomKernels() {
    fuzz("grammar", RandomCuda::kernel);
  }

  private static void fuzz(String kind, Function<Random, String> texts) {
    Random random = new Random(1);
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text = texts.apply(random);
      try {
        Frontend.read(Input.of(Path.of("case.cu")), new Source("case.cu", text));
        read++;
      } catch (InputException e) {
        String message = e.diagnostic().render();
        assertTrue(message.matches("(?s)(case\\.cu|<cuda>):\\d+:\\d+: error: .*"), message + text);
      } catch (RuntimeException e) {
        throw new AssertionError(text, e);
      }
    }
    System.out.printf("fuzzed %s: %d read, %d refused%n", kind, read, ROUNDS - read);
    assertTrue(read > 0 && read < ROUNDS, "both outcomes should occur");
  }

  private static String withSlip(Random random) {
    String text = TEXTS.get(random.nextInt(TEXTS.size()));
    List<String> pieces =
        new ArrayList<>(PIECE.matcher(text).results().map(MatchResult::group).toList());
    int at = random.nextInt(pieces.size());
    String other = pieces.get(random.nextInt(pieces.size()));
    switch (random.nextInt(3)) {
      case 0 -> pieces.remove(at);
      case 1 -> pieces.add(at, other + " ");
      default -> pieces.set(at, other + " ");
    }
    return String.join("", pieces);
  }

  private static String withNoise(Random random) {
    byte[] bytes = TEXTS.get(random.nextInt(TEXTS.size())).getBytes(UTF_8);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(bytes.length);
      int from = random.nextInt(bytes.length);
      int length = Math.min(random.nextInt(40), bytes.length - Math.max(at, from));
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) random.nextInt(256);
        case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(7));
        case 2 -> System.arraycopy(bytes, from, bytes, at, length);
        default -> bytes = Arrays.copyOf(bytes, at + 1);
      }
    }
    return new String(bytes, UTF_8);
  }
}
