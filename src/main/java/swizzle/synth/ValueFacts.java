package swizzle.synth;

import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import swizzle.ir.Arithmetic;
import swizzle.logic.Circuit;
import swizzle.term.Term;

/**
 * The general facts, for any operators: an output has the right value on one concrete input. One
 * that spans every route of the data says most, but after several stages of shuffles it is too
 * large, and gives way to one about the candidate's own routes.
 */
final class ValueFacts {
  private static final int FIRST_GATES = 24_000;
  private static final int EFFORT_PER_GATE = 200;

  private final Circuit circuit;
  private final Encoder encoder;
  private final boolean exact;

  /** The allowance that last proved too small. */
  private long tooFew;

  ValueFacts(Circuit circuit, Encoder encoder, boolean exact) {
    this.circuit = circuit;
    this.encoder = encoder;
    this.exact = exact;
  }

  void check(Instance.Target target, Map<Term.Input, Long> failing, Review review) {
    review.fails = true;
    Predicate<Map<Term.Input, Long>> fails =
        values -> {
          Valuation both = review.valuation.with(Samples.sparse(values));
          return target.fails(both, both);
        };
    Map<Term.Input, Long> few = Samples.fewest(failing, fails);
    long gates = FIRST_GATES + review.effort / EFFORT_PER_GATE;
    if (gates >= 2 * tooFew) {
      if (circuit.fits(gates, () -> spanAllRoutes(target, Samples.plainest(few, fails), review))) {
        return;
      }
      tooFew = gates;
    }
    Encoder pinned = encoder.pinned(review.valuation, Samples.sparse(few));
    circuit.fits(gates, () -> state(target, few, pinned, review));
  }

  private void spanAllRoutes(Instance.Target target, Map<Term.Input, Long> inputs, Review review) {
    long expected = review.valuation.with(Samples.sparse(inputs)).of(target.expected);
    double largest = Math.max(1, Valuation.magnitude(target.expected.type, expected));
    if (exact || !state(target, inputs, encoder.within(largest, Samples.sparse(inputs)), review)) {
      state(target, inputs, encoder.with(Samples.sparse(inputs)), review);
    }
  }

  private boolean state(
      Instance.Target target, Map<Term.Input, Long> inputs, Encoder concrete, Review review) {
    Term.Input element = target.output.element();
    Valuation valuation = review.valuation.with(Samples.sparse(inputs));
    Term undefined = target.undefinedWhen();
    boolean isDefined = valuation.of(undefined) == 0;
    long expected = valuation.of(target.expected);
    int right =
        isDefined
            ? concrete.agrees(target.output.actual(), expected)
            : Circuit.not(concrete.holds(undefined));
    return review.add(
        circuit.implies(concrete.premise(), right),
        isDefined ? Fact.Kind.VALUE : Fact.Kind.DEFINED,
        !concrete.hasGuessed(),
        target.span(),
        () ->
            isDefined
                ? "%s must be %s when %s"
                    .formatted(element, Arithmetic.show(element.type, expected), describe(inputs))
                : element + " must not be undefined");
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
