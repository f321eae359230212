package swizzle.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import swizzle.diag.Deadline;
import swizzle.diag.InputException;
import swizzle.diag.UndecidedException;

class WorkerTest {
  private final Deadline deadline = Deadline.after(Duration.ofMinutes(1));

  private static int depth(int left) {
    return left == 0 ? 0 : 1 + depth(left - 1);
  }

  @Test
  void theStackIsDeep() {
    assertEquals(1_000_000, Worker.run(deadline, () -> depth(1_000_000)));
  }

  @Test
  void runningOutOfMemoryIsARefusal() {
    InputException refusal =
        assertThrows(
            InputException.class, () -> Worker.run(deadline, () -> new long[Integer.MAX_VALUE]));
    assertTrue(refusal.getMessage().contains("MB of memory allowed"));
  }

  @Test
  void aJobThatIgnoresItsDeadlineIsAbandoned() {
    CompletableFuture<String> never = new CompletableFuture<>();
    Deadline past = new Deadline(System.nanoTime() - 10_000_000_000L, Duration.ofSeconds(1));
    assertThrows(UndecidedException.class, () -> Worker.run(past, never::get));
    never.complete("");
  }
}
