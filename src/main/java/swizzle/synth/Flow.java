package swizzle.synth;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import swizzle.term.Term;

/**
 * Where a value comes from, with the arithmetic forgotten: which inputs it may draw on, and which
 * of them meet in products. Inputs are numbered; number 0 stands for any undefined value.
 */
abstract sealed class Flow {
  static final int UNDEFINED = 0;

  /** Counts stop here. */
  private static final int MANY = 1 << 24;

  /** Only spreads hash codes. */
  private static int made;

  /** Never changed, and shared between flows. */
  final BitSet leaves;

  /** The most inputs in one of its terms. */
  final int degree;

  /** The most inputs that it draws on under any one filling. */
  final int room;

  /** How many products lie below it, counting each once for every way to it. */
  final int products;

  /** Whether it passes through a load that picks among stores. */
  final boolean logged;

  private final int hash = nextHash();

  private Flow(int leaf) {
    this.leaves = new BitSet();
    this.degree = 1;
    this.room = 1;
    this.products = 0;
    this.logged = false;
    leaves.set(leaf);
  }

  private Flow(List<Flow> parts, boolean multiplies) {
    this.leaves = new BitSet();
    long factors = 0;
    long inputs = 0;
    long below = multiplies ? 1 : 0;
    boolean anyLogged = false;
    for (Flow part : parts) {
      leaves.or(part.leaves);
      factors = multiplies ? factors + part.degree : Math.max(factors, part.degree);
      inputs += part.room;
      below += part.products;
      anyLogged |= part.logged;
    }
    this.degree = (int) Math.min(MANY, factors);
    this.room = (int) Math.min(MANY, inputs);
    this.products = (int) Math.min(MANY, below);
    this.logged = anyLogged;
  }

  /** Some of another flow. */
  private Flow(Flow whole, int room, boolean logged) {
    this.leaves = whole.leaves;
    this.degree = whole.degree;
    this.room = room;
    this.products = whole.products;
    this.logged = logged || whole.logged;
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

  static final class Leaf extends Flow {
    final int number;

    Leaf(int number) {
      super(number);
      this.number = number;
    }
  }

  /** Any operation that keeps its operands' terms apart: a sum, an XOR, a maximum. */
  static final class Sum extends Flow {
    final List<Flow> parts;
    private final int roomOfOne;

    Sum(List<Flow> parts) {
      super(parts, false);
      this.parts = parts;
      int most = 0;
      for (Flow part : parts) {
        most = Math.max(most, part.room);
      }
      this.roomOfOne = most;
    }
  }

  static final class Product extends Flow {
    final Flow left;
    final Flow right;

    Product(Flow left, Flow right) {
      super(List.of(left, right), true);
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
      super(part, part.room, false);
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
      super(all, all.roomOfOne, select.index instanceof Term.Latest);
      this.select = select;
      this.options = all.parts;
    }

    @Nullable Flow at(long index) {
      Term.Options layout = select.options;
      return layout.at(index) == null
          ? null
          : options.get((int) ((index - layout.first) / layout.stride));
    }
  }
}
