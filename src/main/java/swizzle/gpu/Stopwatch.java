package swizzle.gpu;

import swizzle.diag.Deadline;

/** Times a kernel and a copy in turns, so that a drift of the GPU's clocks falls on both. */
record Stopwatch(Device device, Deadline deadline) {
  /** An idle GPU takes about this long to raise its clocks. */
  private static final double WARM_UP_MILLIS = 200;

  /** A sample holds launches for this long, far above the resolution of an event. */
  private static final double SAMPLE_MILLIS = 2;

  private static final double EVENT_RESOLUTION_MILLIS = 0.0005;
  private static final double ENOUGH_MILLIS = 2000;
  private static final int MOST_WARM_UP_ROUNDS = 100;
  private static final int MOST_IN_A_SAMPLE = 100;
  private static final int FEWEST_SAMPLES = 5;
  private static final int MOST_SAMPLES = 25;

  record Pair(Times kernel, Times copy) {}

  /** Each argument queues its work once. */
  Pair time(Runnable kernel, Runnable copy) {
    double kernelMillis = sample(kernel, 1);
    double copyMillis = sample(copy, 1);
    double spent = 0;
    for (int round = 0; round < MOST_WARM_UP_ROUNDS && spent < WARM_UP_MILLIS; round++) {
      int launches = batch(kernelMillis);
      int copies = batch(copyMillis);
      kernelMillis = sample(kernel, launches);
      copyMillis = sample(copy, copies);
      spent += launches * kernelMillis + copies * copyMillis;
    }
    int samples =
        (int) Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, ENOUGH_MILLIS / kernelMillis));
    double[] kernels = new double[samples];
    double[] copies = new double[samples];
    for (int at = 0; at < samples; at++) {
      kernels[at] = sample(kernel, batch(kernelMillis));
      copies[at] = sample(copy, batch(copyMillis));
    }
    return new Pair(Times.of(kernels), Times.of(copies));
  }

  private static int batch(double millisEach) {
    return (int) Math.min(MOST_IN_A_SAMPLE, Math.ceil(SAMPLE_MILLIS / millisEach));
  }

  /** The mean time of one run among {@code count}. */
  private double sample(Runnable work, int count) {
    deadline.check();
    // This run keeps the GPU busy while the next is queued, so the host's delay is not timed.
    work.run();
    double elapsed =
        device.milliseconds(
            () -> {
              for (int run = 0; run < count; run++) {
                work.run();
              }
            });
    return Math.max(elapsed, EVENT_RESOLUTION_MILLIS) / count;
  }
}
