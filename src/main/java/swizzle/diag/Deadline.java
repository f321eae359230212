package swizzle.diag;

import java.time.Duration;

/** The moment at which a run gives up. It ends searches, and never picks among their results. */
public record Deadline(long startNanos, Duration allowed) {
  public static Deadline after(Duration allowed) {
    return new Deadline(System.nanoTime(), allowed);
  }

  public long remainingMillis() {
    return allowed.toMillis() - (System.nanoTime() - startNanos) / 1_000_000;
  }

  /** Throws {@link UndecidedException} once the time is up. */
  public void check() {
    if (remainingMillis() <= 0) {
      throw expired();
    }
  }

  public UndecidedException expired() {
    return new UndecidedException(
        "undecided: the time ran out after "
            + allowed.toMillis() / 1000.0
            + " s; --timeout allows more");
  }
}
