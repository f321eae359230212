package swizzle.logic;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import swizzle.ir.Scalar;

/** A scalar that depends on a circuit's variables, held as {@link Scalar} describes. */
public sealed interface Word {
  /** The literal that says it has this value. */
  int is(long value);

  /** False only where it is known, with no gate built, never to have this value. */
  default boolean mayBe(long value) {
    return true;
  }

  static Cases constant(long value) {
    return new Cases(new long[] {value}, unused -> Circuit.TRUE);
  }

  static Cases truth(int literal) {
    return literal <= Circuit.TRUE
        ? constant(literal)
        : new Cases(new long[] {0, 1}, value -> value == 1 ? literal : Circuit.not(literal));
  }

  /** A value below {@code count}. */
  static Cases below(int count, IntUnaryOperator literal) {
    long[] values = new long[count];
    for (int value = 0; value < count; value++) {
      values[value] = value;
    }
    return new Cases(values, literal);
  }

  /** One of a few values. A value's literal is built only when it is asked for. */
  final class Cases implements Word {
    private final long[] values;
    private final int[] literals;
    private final IntUnaryOperator build;

    /** The values ascend, and {@code build} takes a position among them. */
    public Cases(long[] values, IntUnaryOperator build) {
      this.values = values;
      this.build = build;
      this.literals = new int[values.length];
      Arrays.fill(literals, values.length == 1 ? Circuit.TRUE : -1);
    }

    public int count() {
      return values.length;
    }

    public long value(int position) {
      return values[position];
    }

    /** Just the cases that pass the test, unless that is none or all of them. */
    public Cases only(LongPredicate test) {
      long[] kept = Arrays.stream(values).filter(test).toArray();
      return kept.length == 0 || kept.length == values.length
          ? this
          : new Cases(kept, at -> is(kept[at]));
    }

    @Override
    public boolean mayBe(long value) {
      return Arrays.binarySearch(values, value) >= 0;
    }

    public int literal(int position) {
      if (literals[position] < 0) {
        literals[position] = build.applyAsInt(position);
      }
      return literals[position];
    }

    @Override
    public int is(long value) {
      int position = Arrays.binarySearch(values, value);
      return position < 0 ? Circuit.FALSE : literal(position);
    }
  }

  /** Any value of an integer type, lowest bit first. */
  final class Bits implements Word {
    private final Circuit circuit;
    private final Scalar type;
    final int[] bits;

    public Bits(Circuit circuit, Scalar type, int[] bits) {
      this.circuit = circuit;
      this.type = type;
      this.bits = bits;
    }

    @Override
    public int is(long value) {
      return type.wrap(value) == value
          ? BitVectors.equal(circuit, bits, BitVectors.of(value, bits.length))
          : Circuit.FALSE;
    }
  }
}
