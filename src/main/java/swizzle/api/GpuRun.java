package swizzle.api;

import java.util.List;
import java.util.Map;

/**
 * What a proved kernel did on a GPU, on seeded random data.
 *
 * @param sizes those that ran, in order; a failure is at the last
 * @param againstSpec false where there is no spec, and the interpreted kernel stood in for it
 * @param bound the largest relative error allowed in a float; 0 with no floats
 * @param largestError the largest seen, capped at the largest finite double
 */
public record GpuRun(
    String device,
    boolean passed,
    List<Map<String, Long>> sizes,
    boolean againstSpec,
    double bound,
    double largestError) {}
