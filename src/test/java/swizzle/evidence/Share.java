package swizzle.evidence;

/** How much of the evidence to gather: all of it under {@code -Dswizzle.evidence=full}. */
final class Share {
  static final boolean FULL = "full".equals(System.getProperty("swizzle.evidence"));

  /** {@code -Dswizzle.seed=N} gives other programs and mutants. */
  static final long SEED = Long.getLong("swizzle.seed", 1);

  private Share() {}
}
