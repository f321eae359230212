package swizzle.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Span;
import swizzle.exec.Hazard;
import swizzle.holes.Formula;
import swizzle.ir.Arithmetic;
import swizzle.ir.Hole;
import swizzle.logic.Assignment;
import swizzle.logic.Circuit;
import swizzle.logic.Words;
import swizzle.term.Term;

/** Simulates a candidate, and states a few single facts that it breaks. */
final class Critic {
  private static final int LOWEST_OUTPUTS = 4;
  private static final int MOST_HAZARDS = 8;

  private final Encoder encoder;
  private final Provenance provenance;
  private final boolean exact;
  private final SplittableRandom random = new SplittableRandom(1);

  /** What one candidate gets wrong. It may fail with no facts, where none could be encoded. */
  static final class Review {
    private final Assignment assignment;
    private final Valuation valuation;
    private final Monomials terms;
    final List<Fact> facts = new ArrayList<>();
    boolean fails;

    Review(Assignment assignment, Map<Hole, Formula> candidate) {
      this.assignment = assignment;
      this.valuation = new Valuation(candidate, Samples::random);
      this.terms = new Monomials(valuation);
    }

    /** Keeps a fact only if the candidate breaks it, so that the search always moves on. */
    private boolean add(
        int literal,
        Fact.Kind kind,
        boolean necessary,
        @Nullable Span span,
        Supplier<String> demand) {
      fails = true;
      return !assignment.holds(literal)
          && facts.add(new Fact(literal, kind, necessary, span, demand));
    }
  }

  /** An exact critic states only what every solution must do. */
  Critic(Circuit circuit, Encoder encoder, boolean exact) {

    this.encoder = encoder;
    this.provenance = new Provenance(circuit, encoder);
    this.exact = exact;
  }

  Review review(Problem problem, Assignment assignment, Map<Hole, Formula> candidate, int ways) {
    Review review = new Review(assignment, candidate);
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
    return review;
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
      checkValue(target, target.sample(), review);
    }
    return true;
  }

  private boolean checkTerms(Instance.Target target, Review review) {
    Allowed allowed = target.allowed();
    if (allowed == null) {
      return false;
    }
    try {
      boolean lacks = checkCover(target, allowed, review);
      return (!exact && checkExtras(target, allowed, review)) || lacks;
    } catch (Monomials.TooMany tooMany) {
      return false;
    }
  }

  private boolean checkCover(Instance.Target target, Allowed allowed, Review review) {
    long[] actual = review.terms.of(target.flow());
    Allowed present = exact ? new Allowed(actual) : Allowed.NOTHING;
    for (long term : allowed.terms) {
      if (Monomials.has(actual, term)) {
        continue;
      }
      int[] factors = Monomials.factors(term);
      if (!exact
          && require(target, term, factors.length == 1 && target.needs(factors[0]), review)) {
        return true;
      }
      for (int leaf : exact ? factors : new int[0]) {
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

  /** Blames one statement's contribution, as a fact about the whole output is slower to use. */
  private boolean checkExtras(Instance.Target target, Allowed allowed, Review review) {
    for (Flow part : target.flow().parts()) {
      if (!allowed.hasAll(review.terms.of(part))
          && review.add(
              provenance.keepsWithin(part, allowed),
              Fact.Kind.NO_OTHER_TERM,
              false,
              target.span(),
              () -> target.output.element() + " must have no other term")) {
        return true;
      }
    }
    return false;
  }

  /** The general fact, for any operators: the right value on one concrete input. */
  private void checkValue(Instance.Target target, Map<Term.Input, Long> failing, Review review) {
    Term.Input element = target.output.element();
    Map<Term.Input, Long> inputs =
        Samples.shrink(
            failing,
            values -> {
              Valuation both = review.valuation.with(Samples.sparse(values));
              return target.fails(both, both);
            });
    Encoder concrete = encoder.with(Samples.sparse(inputs));
    Valuation valuation = review.valuation.with(Samples.sparse(inputs));
    try {
      Term undefined = target.undefinedWhen();
      if (valuation.of(undefined) != 0) {
        review.add(
            Circuit.not(concrete.holds(undefined)),
            Fact.Kind.DEFINED,
            true,
            target.span(),
            () -> element + " must not be undefined");
      } else {
        long expected = valuation.of(target.expected);
        review.add(
            concrete.agrees(target.output.actual(), expected),
            Fact.Kind.VALUE,
            true,
            target.span(),
            () ->
                element
                    + " must be "
                    + Arithmetic.show(element.type, expected)
                    + " when "
                    + describe(inputs));
      }
    } catch (Words.TooManyCases tooMany) {
      review.fails = true;
    }
  }

  private void checkWitness(Problem.Witness witness, Review review) {
    checkHazards(witness.instance(), witness.inputs(), review);
    Valuation both = review.valuation.with(Samples.sparse(witness.inputs()));
    for (Instance.Target target : witness.instance().targets) {
      if (!review.fails && target.fails(both, both)) {
        checkValue(target, witness.inputs(), review);
      }
    }
  }

  private static String describe(Map<Term.Input, Long> inputs) {
    String some =
        inputs.entrySet().stream()
            .map(
                entry ->
                    entry.getKey()
                        + " is "
                        + Arithmetic.show(entry.getKey().type, entry.getValue()))
            .collect(Collectors.joining(", "));
    return some.isEmpty() ? "every input is 0" : some + " and every other input is 0";
  }
}
