package swizzle.synth;

import java.util.List;
import java.util.Map;
import swizzle.ir.Hole;

/**
 * What a search asks for besides correctness.
 *
 * @param cost the most that the live shuffles and accumulations may cost
 * @param quotas groups of conditions, each with the number of them that are to be live
 * @param ways the most distinct words that one access may want of one bank
 */
record Goal(int cost, Map<List<Hole>, Integer> quotas, int ways) {
  static final int ANY_COST = Integer.MAX_VALUE;
  static final int ANY_WAYS = 32;
}
