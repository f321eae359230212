package swizzle.cost;

/**
 * The work of one warp.
 *
 * @param shuffles of 32 bits each
 * @param selects choices between two registers of data
 * @param bankConflicts the passes over shared memory beyond those that its accesses need at best
 * @param sectors the 32-byte sectors of global memory that its accesses touch, each counted apart
 */
public record Cost(long shuffles, long selects, long bankConflicts, long sectors) {
  public static final Cost NONE = new Cost(0, 0, 0, 0);

  Cost plus(Cost other) {
    return new Cost(
        shuffles + other.shuffles,
        selects + other.selects,
        bankConflicts + other.bankConflicts,
        sectors + other.sectors);
  }

  Cost max(Cost other) {
    return new Cost(
        Math.max(shuffles, other.shuffles),
        Math.max(selects, other.selects),
        Math.max(bankConflicts, other.bankConflicts),
        Math.max(sectors, other.sectors));
  }
}
