package swizzle.gpu;

import swizzle.ir.Arithmetic;
import swizzle.ir.Scalar;

/** The usual magnitude of one array's results, against which their errors are measured. */
final class FloatScale {
  private static final int BASE_ROUNDINGS = 1024;
  private static final int INPUTS_PER_ROUNDING = 16;

  private double squares;
  private int floats;

  /** The error allowed in a float, as a share of its scale. Longer sums round more often. */
  static double bound(boolean single, long inputs, long outputs) {
    if (outputs == 0) {
      return 0;
    }
    double unit = single ? Math.ulp(1f) : Math.ulp(1d);
    return unit * (BASE_ROUNDINGS + (double) inputs / (double) outputs / INPUTS_PER_ROUNDING);
  }

  /** Takes an expected result. Only finite floats count. */
  void add(Scalar type, long value) {
    if (type.isFloating() && Double.isFinite(Arithmetic.toDouble(type, value))) {
      squares += Math.pow(Arithmetic.toDouble(type, value), 2);
      floats++;
    }
  }

  int floats() {
    return floats;
  }

  /** A result that nearly cancels has the error of its terms, so the scale is never below usual. */
  double error(Scalar type, long gotBits, long wantedBits) {
    if (!type.isFloating()) {
      return gotBits == wantedBits ? 0 : Double.POSITIVE_INFINITY;
    }
    double got = Arithmetic.toDouble(type, gotBits);
    double wanted = Arithmetic.toDouble(type, wantedBits);
    if (got == wanted || (Double.isNaN(got) && Double.isNaN(wanted))) {
      return 0;
    }
    return Math.abs(got - wanted) / Math.max(Math.abs(wanted), Math.sqrt(squares / floats));
  }
}
