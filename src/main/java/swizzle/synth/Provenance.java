package swizzle.synth;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import swizzle.logic.Circuit;
import swizzle.logic.Word;

/** Circuits that say which terms a flow has. They never mention a value, so they stay small. */
final class Provenance {
  private final Circuit circuit;
  private final Encoder encoder;
  private final Map<Long, Map<Flow, Integer>> reaching = new HashMap<>();
  private final Map<Allowed, Map<Flow, Integer>> keeping = new HashMap<>();

  Provenance(Circuit circuit, Encoder encoder) {
    this.circuit = circuit;
    this.encoder = encoder;
  }

  /** Some term of the flow has all the factors of {@code term}. */
  int reaches(Flow flow, long term) {
    return reaches(
        flow,
        term,
        Monomials.factors(term),
        reaching.computeIfAbsent(term, unused -> new HashMap<>()));
  }

  private int reaches(Flow flow, long term, int[] factors, Map<Flow, Integer> known) {
    if (flow.degree < factors.length) {
      return Circuit.FALSE;
    }
    for (int leaf : factors) {
      if (!flow.leaves.get(leaf)) {
        return Circuit.FALSE;
      }
    }
    Integer literal = known.get(flow);
    if (literal != null) {
      return literal;
    }
    List<Integer> ways = new ArrayList<>();
    if (flow instanceof Flow.Leaf) {
      return Circuit.TRUE;
    } else if (flow instanceof Flow.Guarded guarded) {
      ways.add(circuit.and(reaches(guarded.part, term, factors, known), enabled(guarded)));
    } else if (flow instanceof Flow.Sum sum) {
      for (Flow part : sum.parts) {
        ways.add(reaches(part, term, factors, known));
      }
    } else if (flow instanceof Flow.Pick pick) {
      Word index = encoder.word(pick.select.index);
      for (int at = 0; at < pick.options.size(); at++) {
        long value = pick.select.options.indexAt(at);
        int inner =
            index.mayBe(value)
                ? reaches(pick.options.get(at), term, factors, known)
                : Circuit.FALSE;
        if (inner != Circuit.FALSE) {
          ways.add(circuit.and(encoder.mayPick(pick.select.index, value), inner));
        }
      }
    } else {
      addSplits((Flow.Product) flow, factors, ways);
    }
    int any = circuit.or(ways);
    known.put(flow, any);
    return any;
  }

  private void addSplits(Flow.Product product, int[] factors, List<Integer> ways) {
    for (int split = 0; split < 1 << factors.length; split++) {
      long[] sides = new long[2];
      boolean possible = true;
      for (int at = 0; at < factors.length; at++) {
        int side = split >> at & 1;
        sides[side] = Monomials.times(sides[side], Monomials.single(factors[at]));
        possible &= (side == 0 ? product.left : product.right).leaves.get(factors[at]);
      }
      if (possible) {
        ways.add(
            circuit.and(
                sides[0] == 0 ? Circuit.TRUE : reaches(product.left, sides[0]),
                sides[1] == 0 ? Circuit.TRUE : reaches(product.right, sides[1])));
      }
    }
  }

  /** Each term of the flow is allowed, as far as pairs of its factors show. */
  int keepsWithin(Flow flow, Allowed allowed) {
    if (flow instanceof Flow.Leaf leaf) {
      return Circuit.constant(allowed.leaves.get(leaf.number));
    } else if (flow.degree == 0) {
      return Circuit.TRUE;
    }
    Map<Flow, Integer> known = keeping.computeIfAbsent(allowed, unused -> new HashMap<>());
    Integer literal = known.get(flow);
    if (literal != null) {
      return literal;
    }
    List<Integer> needs = new ArrayList<>();
    if (flow instanceof Flow.Guarded guarded) {
      needs.add(circuit.implies(enabled(guarded), keepsWithin(guarded.part, allowed)));
    } else if (flow instanceof Flow.Sum sum) {
      for (Flow part : sum.parts) {
        needs.add(keepsWithin(part, allowed));
      }
    } else if (flow instanceof Flow.Pick pick) {
      needs.add(picksWithin(pick, allowed));
    } else {
      Flow.Product product = (Flow.Product) flow;
      addPartners(product.left, product.right, allowed, needs);
      addPartners(product.right, product.left, allowed, needs);
    }
    int all = circuit.and(needs);
    known.put(flow, all);
    return all;
  }

  /** Says "a good option" or "no bad option", whichever names fewer. */
  private int picksWithin(Flow.Pick pick, Allowed allowed) {
    Word index = encoder.word(pick.select.index);
    int[] inner = new int[pick.options.size()];
    int balance = 0;
    for (int at = 0; at < inner.length; at++) {
      inner[at] =
          index.mayBe(pick.select.options.indexAt(at))
              ? keepsWithin(pick.options.get(at), allowed)
              : -1;
      balance += inner[at] == Circuit.TRUE ? 1 : inner[at] == Circuit.FALSE ? -1 : 0;
    }
    int flip = balance > 0 ? 1 : 0;
    List<Integer> ways = new ArrayList<>();
    for (int at = 0; at < inner.length; at++) {
      if (inner[at] >= 0 && (inner[at] ^ flip) != Circuit.FALSE) {
        ways.add(circuit.and(index.is(pick.select.options.indexAt(at)), inner[at] ^ flip));
      }
    }
    return circuit.or(ways) ^ flip;
  }

  private void addPartners(Flow factor, Flow other, Allowed allowed, List<Integer> needs) {
    BitSet leaves = factor.leaves;
    for (int leaf = leaves.nextSetBit(0); leaf >= 0; leaf = leaves.nextSetBit(leaf + 1)) {
      int held = reaches(factor, Monomials.single(leaf));
      if (held != Circuit.FALSE) {
        needs.add(circuit.implies(held, keepsWithin(other, allowed.with(leaf))));
      }
    }
  }

  int enabled(Flow.Guarded guarded) {
    return encoder.holds(guarded.condition) ^ (guarded.outcome ? 0 : 1);
  }
}
