package swizzle.logic;

import java.util.Arrays;
import swizzle.ir.Scalar;

/**
 * A number modulo a constant, which keeps division out of the solver: ripple adders where the
 * modulus is a power of two, and one literal for each value elsewhere.
 */
public sealed interface Residue {
  /** For a value in {@code [0, modulus)}. */
  int is(int value);

  Word word();

  Residue plus(Residue other);

  Residue times(long factor);

  static Residue unknown(Circuit circuit, int modulus) {
    if (Integer.bitCount(modulus) == 1) {
      return new Binary(circuit, circuit.variables(Integer.numberOfTrailingZeros(modulus)));
    }
    int[] oneOf = circuit.oneOf(modulus);
    return new Unary(circuit, modulus, Word.below(modulus, value -> oneOf[value]));
  }

  default int value(Assignment assignment) {
    int value = 0;
    while (!assignment.holds(is(value))) {
      value++;
    }
    return value;
  }

  final class Binary implements Residue {
    private static final int MOST_BITS_BY_CASES = 6;

    private final Circuit circuit;
    private final int[] bits;

    public Binary(Circuit circuit, int[] bits) {
      this.circuit = circuit;
      this.bits = bits;
    }

    @Override
    public int is(int value) {
      return BitVectors.equal(circuit, bits, BitVectors.of(value, bits.length));
    }

    @Override
    public Word word() {
      return bits.length <= MOST_BITS_BY_CASES
          ? Word.below(1 << bits.length, this::is)
          : new Word.Bits(circuit, Scalar.INT, BitVectors.resize(bits, Integer.SIZE, false));
    }

    @Override
    public Residue plus(Residue other) {
      return new Binary(
          circuit, BitVectors.add(circuit, bits, ((Binary) other).bits, Circuit.FALSE));
    }

    @Override
    public Residue times(long factor) {
      return new Binary(
          circuit, BitVectors.multiply(circuit, bits, BitVectors.of(factor, bits.length)));
    }
  }

  record Unary(Circuit circuit, int modulus, Word.Cases cases) implements Residue {
    @Override
    public int is(int value) {
      return cases.is(value);
    }

    @Override
    public Word word() {
      return cases;
    }

    @Override
    public Residue plus(Residue other) {
      Word.Cases addend = ((Unary) other).cases;
      return new Unary(
          circuit,
          modulus,
          new Words(circuit)
              .grouped(
                  sums(addend),
                  pair ->
                      circuit.and(
                          cases.literal(pair / addend.count()),
                          addend.literal(pair % addend.count()))));
    }

    private long[] sums(Word.Cases addend) {
      long[] sums = new long[cases.count() * addend.count()];
      for (int pair = 0; pair < sums.length; pair++) {
        sums[pair] =
            (cases.value(pair / addend.count()) + addend.value(pair % addend.count())) % modulus;
      }
      return sums;
    }

    @Override
    public Residue times(long factor) {
      long[] products = new long[cases.count()];
      Arrays.setAll(products, at -> Math.floorMod(cases.value(at) * factor, (long) modulus));
      return new Unary(circuit, modulus, new Words(circuit).grouped(products, cases::literal));
    }
  }
}
