package swizzle.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import swizzle.exec.Hazard;
import swizzle.logic.Circuit;
import swizzle.term.Term;

/** Simulates a candidate, and states a few single facts that it breaks. */
final class Critic {
  private static final int LOWEST_OUTPUTS = 4;
  private static final int MANY_PRODUCTS = 512;
  private static final int MOST_HAZARDS = 8;

  private final Circuit circuit;
  private final Encoder encoder;
  private final Provenance provenance;
  private final ValueFacts values;
  private final boolean cancels;
  private final SplittableRandom random = new SplittableRandom(1);

  /**
   * Makes a critic of candidates in one circuit.
   *
   * @param cancels whether it allows for terms that cancel
   * @param exact whether it states only what every solution must do
   */
  Critic(Circuit circuit, Encoder encoder, boolean cancels, boolean exact) {

    this.circuit = circuit;
    this.encoder = encoder;
    this.provenance = new Provenance(circuit, encoder);
    this.values = new ValueFacts(circuit, encoder, exact);
    this.cancels = cancels;
  }

  void check(Problem problem, int ways, Review review) {
    for (Instance instance : problem.instances()) {
      if (!review.fails) {
        checkHazards(instance, Map.of(), review);
        checkBanks(instance, ways, review);
        checkOutputs(instance, review);
      }
    }
    for (Problem.Witness witness : problem.witnesses()) {
      if (!review.fails) {
        checkWitness(witness, review);
      }
    }
  }

  private void checkHazards(Instance instance, Map<Term.Input, Long> inputs, Review review) {
    Valuation valuation = review.valuation.with(Samples.sparse(inputs));
    Encoder concrete = encoder.with(Samples.sparse(inputs));
    int found = 0;
    for (Hazard.Possible possible : instance.run.possibleHazards()) {
      if (found < MOST_HAZARDS && valuation.of(possible.when()) != 0) {
        found++;
        Hazard hazard = possible.hazard().get();
        review.add(
            Circuit.not(concrete.holds(possible.when())),
            Fact.Kind.NO_HAZARD,
            true,
            hazard.site().span(),
            () -> hazard.site().who() + " must not meet this fault (" + hazard.message() + ")");
      }
    }
  }

  private void checkBanks(Instance instance, int ways, Review review) {
    List<Conflicts.Conflict> conflicts =
        ways >= Goal.ANY_WAYS ? List.of() : Conflicts.beyond(ways, instance, review.valuation);
    for (int found = 0; found < Math.min(MOST_HAZARDS, conflicts.size()); found++) {
      Conflicts.Conflict conflict =
          conflicts.get(found * conflicts.size() / Math.min(MOST_HAZARDS, conflicts.size()));
      review.add(
          Circuit.not(encoder.holds(conflict.among(ways + 1))),
          Fact.Kind.NO_CONFLICT,
          true,
          conflict.access().span(),
          () ->
              "threads %d and %d must not want two words of one bank of %s"
                  .formatted(
                      conflict.threads().get(0),
                      conflict.threads().get(1),
                      conflict.access().array().name()));
    }
  }

  /** The lowest failing outputs, whose facts share most, and one from anywhere. */
  private void checkOutputs(Instance instance, Review review) {
    List<Instance.Target> targets = instance.targets;
    int next = 0;
    for (int found = 0; next < targets.size() && found < LOWEST_OUTPUTS; next++) {
      found += checkOutput(targets.get(next), review) ? 1 : 0;
    }
    if (next < targets.size()) {
      next += random.nextInt(targets.size() - next);
      for (int end = Math.min(targets.size(), next + 32);
          next < end && !checkOutput(targets.get(next), review); ) {
        next++;
      }
    }
  }

  private boolean checkOutput(Instance.Target target, Review review) {
    if (!target.failsAtRandom(review.valuation)) {
      return false;
    }
    review.fails = true;
    if (!checkTerms(target, review)) {
      values.check(target, target.sample(), review);
    }
    return true;
  }

  private boolean checkTerms(Instance.Target target, Review review) {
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

  private void checkWitness(Problem.Witness witness, Review review) {
    checkHazards(witness.instance(), witness.inputs(), review);
    Valuation both = review.valuation.with(Samples.sparse(witness.inputs()));
    for (Instance.Target target : witness.instance().targets) {
      if (!review.fails && target.fails(both, both)) {
        values.check(target, witness.inputs(), review);
      }
    }
  }
}
