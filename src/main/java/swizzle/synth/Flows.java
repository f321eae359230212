package swizzle.synth;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import swizzle.ir.BinaryOp;
import swizzle.term.Term;
import swizzle.term.Terms;

/**
 * Makes the flow of each term, on demand. A value never depends on an input that its flow lacks.
 */
final class Flows {
  private static final Flow ZERO = new Flow.Sum(List.of());

  /** Some bytes of a term, or of each of a list of options. */
  private record Piece(Object whole, int offset, int size) {}

  private final Map<Term, Flow> flows = new HashMap<>();
  private final Map<Piece, Flow> pieces = new HashMap<>();
  private final Map<Piece, Flow.Sum> shared = new HashMap<>();
  private final List<Term.Input> inputs = new ArrayList<>();
  private final Flow undefined = new Flow.Leaf(Flow.UNDEFINED);
  private boolean mayCancel;

  Term.Input input(int leaf) {
    return inputs.get(leaf - 1);
  }

  /** Whether an operator met so far can cancel or absorb a term. */
  boolean mayCancel() {
    return mayCancel;
  }

  Flow of(Term term) {
    if (!term.hasData() && !term.mayBeUndefined()) {
      return ZERO;
    }
    Flow flow = flows.get(term);
    if (flow == null) {
      flow = derive(term);
      flows.put(term, flow);
    }
    return flow;
  }

  private Flow derive(Term term) {
    if (term instanceof Term.Input input) {
      inputs.add(input);
      return new Flow.Leaf(inputs.size());
    } else if (term instanceof Term.Undefined) {
      return undefined;
    } else if (term instanceof Term.Select select) {
      return pick(select, 0, select.type.size());
    } else if (term instanceof Term.Slice slice) {
      return ofBytes(slice.operand, slice.offset, slice.type.size());
    } else if (term instanceof Term.Op op && isProduct(op)) {
      mayCancel |= op.op == BinaryOp.AND;
      return product(op);
    }
    return chain(term);
  }

  private Flow pick(Term.Select select, int offset, int size) {
    Piece key = new Piece(select.options, offset, size);
    Flow.Sum all = shared.get(key);
    if (all == null) {
      List<Flow> options = new ArrayList<>();
      for (Term option : select.options.terms) {
        options.add(ofBytes(option, offset, size));
      }
      all = new Flow.Sum(options);
      shared.put(key, all);
    }
    return new Flow.Pick(select, all);
  }

  /** Follows some bytes of a packed value, for as long as they are only moved. */
  private Flow ofBytes(Term term, int offset, int size) {
    if (size == term.type.size() || !term.hasData()) {
      return of(term);
    }
    Piece key = new Piece(term, offset, size);
    Flow flow = pieces.get(key);
    if (flow == null) {
      flow = deriveBytes(term, offset, size);
      pieces.put(key, flow);
    }
    return flow;
  }

  private Flow deriveBytes(Term term, int offset, int size) {
    if (term instanceof Term.Select select) {
      return pick(select, offset, size);
    } else if (term instanceof Term.Slice slice) {
      return ofBytes(slice.operand, slice.offset + offset, size);
    } else if (term instanceof Term.Ite ite && !ite.condition.hasData()) {
      return sum(
          List.of(
              guarded(ite.condition, true, ofBytes(ite.whenTrue, offset, size)),
              guarded(ite.condition, false, ofBytes(ite.whenFalse, offset, size))));
    } else if (term instanceof Term.Join join) {
      int width = join.parts.get(0).type.size();
      List<Flow> parts = new ArrayList<>();
      for (int at = offset; at < offset + size; at += width - at % width) {
        parts.add(
            ofBytes(
                join.parts.get(at / width),
                at % width,
                Math.min(offset + size - at, width - at % width)));
      }
      return sum(parts);
    }
    mayCancel |= !(term instanceof Term.Input);
    return of(term);
  }

  private static boolean isProduct(Term.Op op) {
    return op.op == BinaryOp.MUL || op.op == BinaryOp.AND || op.op == BinaryOp.DIV;
  }

  /** A factor that may be a constant also lets the other's terms through alone. */
  private Flow product(Term.Op op) {
    Flow left = of(op.left);
    Flow right = of(op.right);
    if (!op.left.hasData() || !op.right.hasData()) {
      boolean zero = op.op != BinaryOp.DIV && (Terms.isFalse(op.left) || Terms.isFalse(op.right));
      return zero && !op.mayBeUndefined() ? ZERO : sum(List.of(left, right));
    }
    return new Flow.Product(left, right);
  }

  /** Flattens an accumulation, so that each statement's contribution is one part. */
  private Flow chain(Term last) {
    List<Flow> parts = new ArrayList<>();
    Term rest = last;
    while (rest.equals(last) || !flows.containsKey(rest)) {
      if (rest instanceof Term.Op op && !isProduct(op)) {
        parts.add(of(op.right));
        rest = step(op);
      } else if (rest instanceof Term.Ite ite && !ite.condition.hasData()) {
        Term added = addition(ite.whenTrue, ite.whenFalse);
        Term addedOtherwise = addition(ite.whenFalse, ite.whenTrue);
        if (added == null && addedOtherwise == null) {
          parts.add(guarded(ite.condition, true, of(ite.whenTrue)));
          parts.add(guarded(ite.condition, false, of(ite.whenFalse)));
          return sum(parts);
        }
        parts.add(
            guarded(
                ite.condition,
                added != null,
                of(added != null ? added : Objects.requireNonNull(addedOtherwise))));
        rest = added != null ? ite.whenFalse : ite.whenTrue;
      } else {
        break;
      }
    }
    if (rest.equals(last)) {
      mayCancel |= rest instanceof Term.Ite || rest instanceof Term.Convert;
      return sum(each(rest.operands()));
    }
    parts.add(of(rest));
    Collections.reverse(parts);
    return sum(parts);
  }

  private Term step(Term.Op op) {
    mayCancel |= op.op != BinaryOp.ADD;
    return op.left;
  }

  /** The {@code t} of an {@code updated} that is {@code old} joined with {@code t}. */
  private @Nullable Term addition(Term updated, Term old) {
    if (updated instanceof Term.Op op
        && !isProduct(op)
        && (op.left.equals(old) || op.right.equals(old))) {
      return step(op).equals(old) ? op.right : op.left;
    }
    return null;
  }

  private List<Flow> each(List<Term> terms) {
    List<Flow> each = new ArrayList<>();
    for (Term term : terms) {
      each.add(of(term));
    }
    return each;
  }

  private static Flow guarded(Term condition, boolean outcome, Flow part) {
    return part.equals(ZERO) ? part : new Flow.Guarded(condition, outcome, part);
  }

  private static Flow sum(List<Flow> parts) {
    List<Flow> kept = new ArrayList<>();
    for (Flow part : parts) {
      if (!part.equals(ZERO)) {
        kept.add(part);
      }
    }
    return kept.isEmpty() ? ZERO : kept.size() == 1 ? kept.get(0) : new Flow.Sum(kept);
  }
}
