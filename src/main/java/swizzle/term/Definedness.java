package swizzle.term;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Says when a term is undefined, as a condition on inputs and holes. */
public final class Definedness {
  private final Map<Term, Term> conditions = new HashMap<>();
  private final IdentityHashMap<Term.Options, Term.Options> shared = new IdentityHashMap<>();

  /**
   * The condition may itself hold undefined terms, but only where it is true whatever their values,
   * so a reader may take them as zero.
   */
  public Term undefinedWhen(Term term) {
    if (!term.mayBeUndefined()) {
      return Terms.FALSE;
    }
    Term condition = conditions.get(term);
    if (condition == null) {
      condition = derive(term);
      conditions.put(term, condition);
    }
    return condition;
  }

  /** How many terms it has looked into, and keeps a condition for. */
  public int size() {
    return conditions.size();
  }

  /** One reason why a term that {@linkplain Term#mayBeUndefined may be undefined} is so. */
  public static Term.Cause causeIn(Term term) {
    Term rest = term;
    while (!(rest instanceof Term.Undefined)) {
      Term otherwise = rest instanceof Term.Select select ? select.index : rest;
      rest = rest.operands().stream().filter(Term::mayBeUndefined).findFirst().orElse(otherwise);
    }
    return ((Term.Undefined) rest).cause;
  }

  private Term derive(Term term) {
    if (term instanceof Term.Undefined) {
      return Terms.TRUE;
    } else if (term instanceof Term.Ite ite) {
      return Terms.or(
          undefinedWhen(ite.condition),
          Terms.ite(ite.condition, undefinedWhen(ite.whenTrue), undefinedWhen(ite.whenFalse)));
    } else if (term instanceof Term.Select select) {
      Term.Options options = shared.get(select.options);
      if (options == null) {
        Term[] each = select.options.terms.stream().map(this::undefinedWhen).toArray(Term[]::new);
        options = new Term.Options(select.options.first, select.options.stride, each);
        shared.put(select.options, options);
      }
      return Terms.or(undefinedWhen(select.index), Terms.select(select.index, options));
    }
    Term any = Terms.FALSE;
    for (Term operand : term.operands()) {
      any = Terms.or(any, undefinedWhen(operand));
    }
    return any;
  }
}
