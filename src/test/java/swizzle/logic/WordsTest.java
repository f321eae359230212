package swizzle.logic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import swizzle.ir.Arithmetic;
import swizzle.ir.BinaryOp;
import swizzle.ir.Scalar;

/** Each encoding against plain arithmetic, at every operand of a small width. */
class WordsTest {
  private final Circuit circuit = new Circuit();

  static Stream<BinaryOp> operators() {
    return Arrays.stream(BinaryOp.values());
  }

  @ParameterizedTest
  @MethodSource("operators")
  void bitwiseOperatorsAgreeWithC(BinaryOp op) {
    boolean shifts = op == BinaryOp.SHL || op == BinaryOp.SHR;
    for (Scalar type : List.of(Scalar.SIGNED_CHAR, Scalar.UNSIGNED_CHAR)) {
      int[] a = circuit.variables(8);
      int[] b = circuit.variables(8);
      Word result =
          new Words(circuit)
              .apply(
                  op, type, new Word.Bits(circuit, type, a), type, new Word.Bits(circuit, type, b));
      for (int x = 0; x < 256; x++) {
        for (int y = x % 7; y < (shifts ? 8 : 256); y += 7) {
          long expected = Arithmetic.apply(op, type, type.wrap(x), type.wrap(y));
          int literal = result.is(expected);
          assertTrue(setting(a, x, b, y).holds(literal), x + " " + op + " " + y + " as " + type);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6, 7, 8})
  void residuesAddAndMultiply(int modulus) {
    Residue a = Residue.unknown(circuit, modulus);
    Residue b = Residue.unknown(circuit, modulus);
    int variables = circuit.size();
    Residue result = a.times(-5).plus(b.times(3));
    int checked = 0;
    for (Assignment assignment : allAssignments(variables)) {
      assertEquals(
          Math.floorMod(-5 * a.value(assignment) + 3 * b.value(assignment), modulus),
          result.value(assignment));
      checked++;
    }
    assertEquals(modulus * modulus, checked);
  }

  @Test
  void atMostCountsWeights() {
    int[] bits = circuit.variables(4);
    List<Integer> weights = List.of(1, 4, 2, 1);
    for (int limit = 0; limit <= 8; limit++) {
      int literal = circuit.atMost(limit, Arrays.stream(bits).boxed().toList(), weights);
      for (int set = 0; set < 16; set++) {
        int total = 0;
        for (int at = 0; at < 4; at++) {
          total += (set >> at & 1) * weights.get(at);
        }
        assertEquals(total <= limit, setting(bits, set, new int[0], 0).holds(literal));
      }
    }
  }

  private List<Assignment> allAssignments(int nodes) {
    List<Integer> literals = new ArrayList<>();
    for (int node = 1; node < nodes; node++) {
      if (circuit.kind(node) == Circuit.Kind.VARIABLE) {
        literals.add(2 * node);
      }
    }
    int[] variables = literals.stream().mapToInt(Integer::intValue).toArray();
    List<Assignment> all = new ArrayList<>();
    for (int set = 0; set < 1 << variables.length; set++) {
      Assignment assignment = setting(variables, set, new int[0], 0);
      if (circuit.axioms().stream().allMatch(assignment::holds)) {
        all.add(assignment);
      }
    }
    return all;
  }

  private Assignment setting(int[] a, int x, int[] b, int y) {
    BitSet values = new BitSet();
    for (int at = 0; at < a.length; at++) {
      values.set(a[at] >> 1, (x >> at & 1) != 0);
    }
    for (int at = 0; at < b.length; at++) {
      values.set(b[at] >> 1, (y >> at & 1) != 0);
    }
    return new Assignment(circuit, values);
  }
}
