package swizzle.api;

import java.util.Map;

/**
 * A kernel's speed at one size. Times are for one launch.
 *
 * @param bytes what the kernel's arrays hold
 * @param checkedElements the results that were compared at this size before the timing
 * @param spread the interquartile range of the samples, as a share of their median
 * @param gigabytesPerSecond {@code bytes} over the median time, in units of 10^9
 * @param copyGigabytesPerSecond the same for a device copy that reads and writes as many bytes
 * @param shareOfCopy 1 for a kernel as fast as the copy
 */
public record Timing(
    Map<String, Long> sizes,
    long bytes,
    int checkedElements,
    int samples,
    double medianMillis,
    double leastMillis,
    double mostMillis,
    double spread,
    double gigabytesPerSecond,
    double copyGigabytesPerSecond,
    double shareOfCopy) {}
