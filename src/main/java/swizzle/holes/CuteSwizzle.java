package swizzle.holes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import swizzle.ir.BinaryOp;
import swizzle.ir.Hole;

/**
 * CuTe's {@code Swizzle<B,M,S>}: the {@code bits} bits of an offset from {@code base} up are XORed
 * with those that lie {@code shift} higher. {@code Swizzle<3,0,3>} moves column {@code c} of row
 * {@code r}, in rows of 8, to column {@code c ^ r % 8}.
 */
public record CuteSwizzle(int bits, int base, int shift) {
  /** Those that change and read only bits of an offset below {@code n}, a power of two. */
  static List<CuteSwizzle> allWithin(long n) {
    int width = Long.numberOfTrailingZeros(n);
    List<CuteSwizzle> all = new ArrayList<>();
    for (int bits = 1; 2 * bits <= width; bits++) {
      for (int base = 0; base + 2 * bits <= width; base++) {
        for (int shift = bits; base + shift + bits <= width; shift++) {
          all.add(new CuteSwizzle(bits, base, shift));
        }
      }
    }
    return all;
  }

  /** The one that this solution of {@code ?sw_xform(i, n, k)} is, on the offset {@code k*n + i}. */
  public static Optional<CuteSwizzle> of(Hole hole, Filling filling) {
    int n = hole.range();
    if (hole.kind() != Hole.Kind.XFORM || !Transforms.isBinary(n) || filling.reached().isEmpty()) {
      return Optional.empty();
    }
    long rows = new Domain(filling.reached()).span(1);
    return allWithin(Math.min(1 << 30, Long.highestOneBit(2 * rows - 1) * n)).stream()
        .filter(
            swizzle ->
                filling.reached().stream()
                    .allMatch(point -> swizzle.gives(filling.formula().evaluate(point), point, n)))
        .filter(
            swizzle ->
                filling.reached().stream()
                    .anyMatch(point -> !swizzle.gives(point[0] & (n - 1), point, n)))
        .findFirst();
  }

  private boolean gives(long column, long[] point, int n) {
    long row = point.length > 1 ? point[1] * n : 0;
    long offset = row + (point[0] & (n - 1));
    return (offset ^ (offset >> shift & mask())) == row + column;
  }

  Formula applyTo(Formula offset) {
    Formula high = Formulas.of(BinaryOp.SHR, offset, shift);
    return Formulas.of(BinaryOp.XOR, offset, Formulas.of(BinaryOp.AND, high, mask()));
  }

  private int mask() {
    return ((1 << bits) - 1) << base;
  }

  @Override
  public String toString() {
    return "Swizzle<" + bits + "," + base + "," + shift + ">";
  }
}
