package swizzle.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import swizzle.diag.Deadline;
import swizzle.diag.UndecidedException;
import swizzle.exec.Programs;

/** The statistics, on a clock that the test advances. */
class StopwatchTest {
  private final FakeDevice device = new FakeDevice(call -> {});
  private int launches;

  private Stopwatch.Pair time(DoubleSupplier kernelMillis) {
    return new Stopwatch(device, Programs.ampleTime())
        .time(
            () -> {
              launches++;
              device.clockMillis += kernelMillis.getAsDouble();
            },
            () -> device.clockMillis += 0.25);
  }

  @Test
  void summarisesByQuartiles() {
    assertEquals(new Times(3, 2.0 / 3, 1, 100, 5), Times.of(4, 100, 1, 3, 2));
    assertEquals(new Times(3, 2.5 / 3, 1, 5, 4), Times.of(5, 1, 2, 4));
  }

  @Test
  void leavesOutTheTimeBeforeTheClocksRise() {
    Stopwatch.Pair times = time(() -> device.clockMillis < 150 ? 1.5 : 0.5);
    assertEquals(new Times(0.5, 0, 0.5, 0.5, 25), times.kernel());
    assertEquals(0.25, times.copy().median());
  }

  @Test
  void anOutlierShowsOnlyInTheMost() {
    Times times = time(() -> launches % 21 == 0 ? 40 : 4).kernel();
    assertEquals(new Times(4, 0, 4, 40, 25), times);
  }

  @Test
  void aSlowKernelRunsFewTimes() {
    assertEquals(5, time(() -> 1000).kernel().samples());
    assertTrue(launches < 20);
  }

  @Test
  void aTimeBelowTheEventsResolutionIsNotZero() {
    assertTrue(time(() -> 0).kernel().median() > 0);
  }

  @Test
  void stopsAtTheDeadline() {
    Stopwatch late = new Stopwatch(device, Deadline.after(Duration.ZERO));
    assertThrows(UndecidedException.class, () -> late.time(() -> {}, () -> {}));
  }
}
