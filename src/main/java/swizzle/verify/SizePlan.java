package swizzle.verify;

import java.util.List;
import swizzle.ir.Kernel;
import swizzle.ir.Sizes;

/** Picks the sizes at which a kernel is checked. */
public final class SizePlan {
  private SizePlan() {}

  /** The tool's own sizes and {@code extra}, which may each name only some of the parameters. */
  public static List<Sizes> choose(Kernel kernel, List<Sizes> extra) {
    throw new UnsupportedOperationException();
  }

  /** The admitted sizes at which the grid is one full block, or the nearest thing. */
  public static Sizes solving(Kernel kernel) {
    throw new UnsupportedOperationException();
  }
}
