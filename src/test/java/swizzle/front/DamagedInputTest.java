package swizzle.front;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import swizzle.diag.InputException;
import swizzle.diag.Source;

/** Slips of the hand end in a program or in a diagnostic with a position, never in a crash. */
class DamagedInputTest {
  private static final Pattern PIECE = Pattern.compile("\\w+\\s*|\\W\\s*");
  private static final int ROUNDS = Integer.getInteger("swizzle.damagedInputs", 600);

  @Test
  void everyRefusalHasAPosition() {
    List<List<String>> texts = new ArrayList<>();
    for (String folder : List.of("constants", "proved", "solved")) {
      for (Case test : Case.in(folder)) {
        texts.add(PIECE.matcher(test.text()).results().map(MatchResult::group).toList());
      }
    }
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      String text = damaged(texts.get(round % texts.size()), random);
      try {
        Frontend.read(Input.of(Path.of("case.cu")), new Source("case.cu", text));
      } catch (InputException e) {
        assertTrue(e.diagnostic().render().matches("(?s)case\\.cu:\\d+:\\d+: error: .*"), text);
      } catch (RuntimeException e) {
        throw new AssertionError(text, e);
      }
    }
  }

  private static String damaged(List<String> pieces, Random random) {
    List<String> changed = new ArrayList<>(pieces);
    int at = random.nextInt(pieces.size());
    String other = pieces.get(random.nextInt(pieces.size()));
    switch (random.nextInt(3)) {
      case 0 -> changed.remove(at);
      case 1 -> changed.add(at, other + " ");
      default -> changed.set(at, other + " ");
    }
    return String.join("", changed);
  }
}
