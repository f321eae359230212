package swizzle.term;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whether guards decide one condition, as far as their shape shows. */
final class Implication {
  private final Term condition;
  private final boolean outcome;

  /** Paths that part and meet again share their past, which must be looked into only once. */
  private @Nullable Map<Term, Boolean> forks;

  private Implication(Term condition, boolean outcome) {
    this.condition = condition;
    this.outcome = outcome;
  }

  static boolean holds(Term guard, Term condition, boolean outcome) {
    return new Implication(condition, outcome).followsFrom(guard);
  }

  private boolean followsFrom(Term guard) {
    if (outcome ? guard.equals(condition) : condition.equals(Terms.negated(guard))) {
      return true;
    }
    if (!(guard instanceof Term.Ite ite)) {
      return false;
    } else if (Terms.isFalse(ite.whenFalse)) {
      return followsWhereTrue(ite);
    } else if (Terms.isFalse(ite.whenTrue)) {
      return followsWhereFalse(ite);
    }
    Map<Term, Boolean> known = forks == null ? new HashMap<>() : forks;
    forks = known;
    Boolean follows = known.get(ite);
    if (follows == null) {
      follows = followsWhereFalse(ite) && followsWhereTrue(ite);
      known.put(ite, follows);
    }
    return follows;
  }

  private boolean followsWhereTrue(Term.Ite guard) {
    return followsFrom(guard.whenTrue) || followsFrom(guard.condition);
  }

  private boolean followsWhereFalse(Term.Ite guard) {
    return (!outcome && guard.condition.equals(condition)) || followsFrom(guard.whenFalse);
  }
}
