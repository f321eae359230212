package swizzle.holes;

import java.util.ArrayList;
import java.util.List;
import swizzle.logic.Assignment;
import swizzle.logic.Circuit;
import swizzle.logic.Word;
import swizzle.logic.Words;

/** The space of {@code ?sw_part}: {@code c0 ? 0 : c1 ? 1 : ... : n - 1}. */
final class Partition implements Space {
  private final Circuit circuit;
  private final List<Conditions> chain = new ArrayList<>();

  Partition(Words words, Domain domain, int n, Level level) {
    this.circuit = words.circuit;
    for (int part = 1; part < n; part++) {
      chain.add(new Conditions(words, domain, level));
    }
  }

  @Override
  public Word at(long[] arguments) {
    int[] parts = new int[chain.size() + 1];
    int undecided = Circuit.TRUE;
    for (int part = 0; part < chain.size(); part++) {
      int holds = chain.get(part).at(arguments).is(1);
      parts[part] = circuit.and(undecided, holds);
      undecided = circuit.and(undecided, Circuit.not(holds));
    }
    parts[chain.size()] = undecided;
    return Word.below(parts.length, part -> parts[part]);
  }

  @Override
  public Formula decode(Assignment assignment) {
    Formula rest = new Formula.Constant(chain.size());
    for (int part = chain.size() - 1; part >= 0; part--) {
      Formula condition = chain.get(part).decode(assignment);
      Formula here = new Formula.Constant(part);
      if (!Formulas.isConstant(condition, 0)) {
        rest = Formulas.isConstant(condition, 1) ? here : new Formula.Choice(condition, here, rest);
      }
    }
    return rest;
  }

  @Override
  public List<Preference> preferences() {
    List<Preference> preferences = new ArrayList<>();
    for (Conditions condition : chain) {
      preferences.add(new Preference(condition.isConstant(), Rank.MOVES));
      preferences.addAll(condition.preferences());
    }
    return preferences;
  }
}
