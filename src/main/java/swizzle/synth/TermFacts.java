package swizzle.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import swizzle.logic.Circuit;

/** The quick facts: an output has this term of the spec, or has no other from this statement. */
final class TermFacts {
  private static final int MANY_PRODUCTS = 512;

  private final Circuit circuit;
  private final Encoder encoder;
  private final Provenance provenance;

  /** Where terms may cancel, all that is certain is that each input needed must arrive. */
  private final boolean cancels;

  TermFacts(Circuit circuit, Encoder encoder, boolean cancels) {
    this.circuit = circuit;
    this.encoder = encoder;
    this.provenance = new Provenance(circuit, encoder);
    this.cancels = cancels;
  }

  /** Whether it found one that the candidate breaks. */
  boolean check(Instance.Target target, Review review) {
    Allowed allowed = target.allowed();
    if (allowed == null) {
      return false;
    }
    try {
      if (target.flow().logged) {
        // That a store is seen in the place of another is a fault only once the other is seen too.
        return checkCover(target, allowed, review)
            || (!cancels && checkExtras(target, allowed, review));
      }
      boolean surplus = !cancels && checkExtras(target, allowed, review);
      // A cover fact spans every product, so where they are many it waits until nothing else fails.
      boolean waits = surplus && target.flow().products > MANY_PRODUCTS;
      return (!waits && checkCover(target, allowed, review)) || surplus;
    } catch (Monomials.TooMany tooMany) {
      return false;
    }
  }

  private boolean checkCover(Instance.Target target, Allowed allowed, Review review) {
    long[] actual = review.terms.of(target.flow());
    Allowed present = cancels ? new Allowed(actual) : Allowed.NOTHING;
    for (long term : allowed.terms) {
      if (Monomials.has(actual, term)) {
        continue;
      }
      int[] factors = Monomials.factors(term);
      if (!cancels
          && require(target, term, factors.length == 1 && target.needs(factors[0]), review)) {
        return true;
      }
      for (int leaf : cancels ? factors : new int[0]) {
        if (!present.leaves.get(leaf)
            && target.needs(leaf)
            && require(target, Monomials.single(leaf), true, review)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean require(Instance.Target target, long term, boolean necessary, Review review) {
    return review.add(
        provenance.reaches(target.flow(), term),
        Fact.Kind.NEEDS_TERM,
        necessary,
        target.span(),
        () ->
            target.output.element()
                + " needs "
                + target.instance().flows.input(Monomials.factors(term)[0]));
  }

  /**
   * Follows an unwanted term back to one statement or product, and blames that and the way from it.
   * A fact about the whole output is slower to use.
   */
  private boolean checkExtras(Instance.Target target, Allowed allowed, Review review) {
    if (allowed.hasAll(review.terms.of(target.flow()))) {
      return false;
    }
    List<Integer> way = new ArrayList<>();
    Flow blamed = target.flow();
    while (blamed.products > 1
        || blamed.logged
        || (blamed instanceof Flow.Sum && blamed.equals(target.flow()))) {
      if (blamed instanceof Flow.Sum sum) {
        blamed =
            sum.parts.stream()
                .filter(part -> !allowed.hasAll(review.terms.of(part)))
                .findFirst()
                .orElseThrow();
      } else if (blamed instanceof Flow.Guarded guarded) {
        way.add(provenance.enabled(guarded));
        blamed = guarded.part;
      } else if (blamed instanceof Flow.Pick pick) {
        long index = review.valuation.of(pick.select.index);
        way.add(encoder.mayPick(pick.select.index, index));
        blamed = Objects.requireNonNull(pick.at(index));
      } else {
        break;
      }
    }
    return review.add(
        circuit.implies(circuit.and(way), provenance.keepsWithin(blamed, allowed)),
        Fact.Kind.NO_OTHER_TERM,
        false,
        target.span(),
        () -> target.output.element() + " must have no other term");
  }
}
