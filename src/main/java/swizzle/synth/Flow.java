package swizzle.synth;

import java.util.BitSet;
import java.util.List;
import swizzle.term.Term;

/**
 * Where a value comes from, with the arithmetic forgotten: which inputs it may draw on, and which
 * of them meet in products. Inputs are numbered; number 0 stands for any undefined value.
 */
abstract sealed class Flow {
  static final int UNDEFINED = 0;

  /** Never changed, and shared between flows. */
  final BitSet leaves;

  /** The most inputs in one of its terms. */
  final int degree;

  /** Only spreads hash codes. */
  private static int made;

  private final int hash = nextHash();

  private Flow(BitSet leaves, int degree) {
    this.leaves = leaves;
    this.degree = degree;
  }

  private Flow(List<Flow> parts) {
    this(leavesOf(parts), degreeOf(parts));
  }

  private static int nextHash() {
    return made++;
  }

  @Override
  public final int hashCode() {
    return hash;
  }

  @Override
  public final boolean equals(Object other) {
    return this == other;
  }

  /** What each statement contributes. */
  List<Flow> parts() {
    return this instanceof Sum sum ? sum.parts : List.of(this);
  }

  private static BitSet leavesOf(List<Flow> parts) {
    BitSet all = new BitSet();
    for (Flow part : parts) {
      all.or(part.leaves);
    }
    return all;
  }

  private static int degreeOf(List<Flow> parts) {
    int degree = 0;
    for (Flow part : parts) {
      degree = Math.max(degree, part.degree);
    }
    return degree;
  }

  static final class Leaf extends Flow {
    final int number;

    Leaf(int number) {
      super(only(number), 1);
      this.number = number;
    }

    private static BitSet only(int number) {
      BitSet one = new BitSet();
      one.set(number);
      return one;
    }
  }

  /** Any operation that keeps its operands' terms apart: a sum, an XOR, a maximum. */
  static final class Sum extends Flow {
    final List<Flow> parts;

    Sum(List<Flow> parts) {
      super(parts);
      this.parts = parts;
    }
  }

  static final class Product extends Flow {
    final Flow left;
    final Flow right;

    Product(Flow left, Flow right) {
      super(leavesOf(List.of(left, right)), Math.min(1 << 20, left.degree + right.degree));
      this.left = left;
      this.right = right;
    }
  }

  /** The part where a condition on holes has this outcome, and nothing elsewhere. */
  static final class Guarded extends Flow {
    final Term condition;
    final boolean outcome;
    final Flow part;

    Guarded(Term condition, boolean outcome, Flow part) {
      super(part.leaves, part.degree);
      this.condition = condition;
      this.outcome = outcome;
      this.part = part;
    }
  }

  /** One of the parts of {@code all}, which are in the order of {@code select}'s options. */
  static final class Pick extends Flow {
    final Term.Select select;
    final List<Flow> options;

    Pick(Term.Select select, Sum all) {
      super(all.leaves, all.degree);
      this.select = select;
      this.options = all.parts;
    }
  }
}
