package swizzle.gpu;

import java.util.Arrays;

/**
 * A summary of repeated timings, in milliseconds.
 *
 * @param spread the interquartile range, as a share of the median
 */
public record Times(double median, double spread, double least, double most, int samples) {
  static Times of(double... milliseconds) {
    double[] sorted = milliseconds.clone();
    Arrays.sort(sorted);
    double median = quantile(sorted, 0.5);
    double spread = (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / median;
    return new Times(median, spread, sorted[0], sorted[sorted.length - 1], sorted.length);
  }

  private static double quantile(double[] sorted, double share) {
    double position = share * (sorted.length - 1);
    double below = sorted[(int) position];
    return below + position % 1 * (sorted[(int) Math.ceil(position)] - below);
  }
}
