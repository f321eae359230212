package swizzle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private final Progress progress =
      new Progress(new PrintStream(terminal, true, UTF_8), Duration.ofHours(1));

  @Test
  void aShortRunShowsNothing() {
    progress.start();
    progress.accept("solving");
    progress.close();
    assertEquals("", terminal.toString(UTF_8));
  }

  @Test
  void theLineIsErasedAtTheEndAndStaysErased() {
    progress.accept("solving");
    progress.paint();
    progress.close();
    progress.paint();
    assertEquals(
        "\r\033[K[N s] solving\r\033[K", terminal.toString(UTF_8).replaceAll("[0-9]+", "N"));
  }
}
