package swizzle.holes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import swizzle.ir.Scalar;
import swizzle.logic.Assignment;
import swizzle.logic.Circuit;
import swizzle.logic.Word;

/** The space of {@code ??}. */
final class AnyConstant implements Space {
  private final Circuit circuit;
  private final int[] bits;

  AnyConstant(Circuit circuit) {
    this.circuit = circuit;
    this.bits = circuit.variables(Integer.SIZE);
  }

  @Override
  public Word at(long[] arguments) {
    return new Word.Bits(circuit, Scalar.INT, bits);
  }

  @Override
  public Formula decode(Assignment assignment) {
    return new Formula.Constant((int) assignment.number(bits));
  }

  @Override
  public List<Preference> preferences() {
    List<Preference> preferences = new ArrayList<>();
    for (int at = 0; at < bits.length; at++) {
      int fits = Circuit.not(circuit.or(Arrays.copyOfRange(bits, at, bits.length)));
      preferences.add(new Preference(at % 4 == 0 ? fits : Circuit.TRUE, Rank.TERMS));
      preferences.add(new Preference(Circuit.not(bits[at]), Rank.CONSTANTS));
    }
    return preferences;
  }
}
