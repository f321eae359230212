package swizzle.holes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import swizzle.logic.Assignment;
import swizzle.logic.Circuit;
import swizzle.logic.Residue;
import swizzle.logic.Word;

/**
 * {@code (a*i + b*k + c) mod n}, and the same over any terms in {@code i} and in {@code k}.
 *
 * <p>With {@code a = b = 1} lane {@code i} reads its {@code k}-th neighbour, a rotation; with
 * {@code a = 0} all read lane {@code k}, a broadcast; and with {@code a = 3} lane 1 reads lane 3,
 * where the second struct of three fields begins.
 */
final class Affine implements Space {
  private final Circuit circuit;

  private final int modulus;
  private final List<Formula> terms = new ArrayList<>();
  private final int termsInI;
  private final List<Residue> coefficients = new ArrayList<>();
  private final Residue constant;

  /** All lanes share the part that depends on {@code k}, and all steps the part in {@code i}. */
  private final Map<Long, Residue> partsInI = new HashMap<>();

  private final Map<Long, Residue> partsInK = new HashMap<>();

  /** With no term in {@code i}, {@code at} ignores it. A {@code linear} map has no constant. */
  Affine(Circuit circuit, int modulus, List<Formula> inI, List<Formula> inK, boolean linear) {
    this.circuit = circuit;

    this.modulus = modulus;
    this.termsInI = inI.size();
    terms.addAll(inI);
    terms.addAll(inK);
    for (int at = 0; at < terms.size(); at++) {
      coefficients.add(Residue.unknown(circuit, modulus));
    }
    constant = Residue.unknown(circuit, modulus).times(linear ? 0 : 1);
  }

  Residue residue(long[] arguments) {
    long k = arguments.length > 1 ? arguments[1] : 0;
    Residue inK =
        partsInK.computeIfAbsent(k, unused -> sum(constant, termsInI, terms.size(), arguments));
    return termsInI == 0
        ? inK
        : inK.plus(
            partsInI.computeIfAbsent(
                arguments[0], unused -> sum(constant.times(0), 0, termsInI, arguments)));
  }

  private Residue sum(Residue start, int from, int to, long[] arguments) {
    Residue sum = start;
    for (int at = from; at < to; at++) {
      sum = sum.plus(coefficients.get(at).times(terms.get(at).evaluate(arguments)));
    }
    return sum;
  }

  @Override
  public Word at(long[] arguments) {
    return residue(arguments).word();
  }

  @Override
  public Formula decode(Assignment assignment) {
    Formula sum = Formulas.ZERO;
    List<Formula> subtracted = new ArrayList<>();
    for (int at = 0; at < terms.size(); at++) {
      int coefficient = coefficients.get(at).value(assignment);
      if (coefficient == modulus - 1 && modulus > 2 && Integer.bitCount(modulus) == 1) {
        subtracted.add(terms.get(at));
      } else {
        sum = Formulas.plus(sum, coefficient, terms.get(at));
      }
    }
    int added = constant.value(assignment);
    boolean backward =
        Transforms.isBinary(modulus)
            && 2 * added > modulus
            && subtracted.isEmpty()
            && !Formulas.isConstant(sum, 0);
    sum = Formulas.plus(sum, backward ? added - modulus : added, Formulas.ONE);
    for (Formula term : subtracted) {
      sum = Formulas.plus(sum, -1, term);
    }
    return Formulas.modulo(sum, modulus);
  }

  @Override
  public List<Preference> preferences() {
    List<Preference> preferences =
        new ArrayList<>(List.of(new Preference(constant.is(0), Rank.CONSTANTS)));
    for (Residue coefficient : coefficients) {
      int zero = coefficient.is(0);
      preferences.add(new Preference(zero, Rank.TERMS));
      preferences.add(
          new Preference(circuit.or(zero, coefficient.is(1 % modulus)), Rank.CONSTANTS));
    }
    return preferences;
  }

  @Override
  public int startsAsIdentity() {
    return isJust(terms.get(0));
  }

  /** A literal that implies that the function is this one of its terms, where {@code k} is 0. */
  int isJust(Formula term) {
    List<Integer> needs = new ArrayList<>(List.of(constant.is(0)));
    for (int at = 0; at < termsInI; at++) {
      needs.add(coefficients.get(at).is(at == terms.indexOf(term) ? 1 % modulus : 0));
    }
    return terms.contains(term) || modulus == 1 ? circuit.and(needs) : Circuit.FALSE;
  }

  @Override
  public int ignoresSecond() {
    return circuit.and(
        coefficients.stream().skip(termsInI).map(coefficient -> coefficient.is(0)).toList());
  }
}
