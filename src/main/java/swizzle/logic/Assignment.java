package swizzle.logic;

import java.util.BitSet;

/** A value for each variable of a circuit, and so for each literal, those made later included. */
public final class Assignment {
  private final Circuit circuit;
  private final BitSet values;
  private final BitSet settled = new BitSet();

  /** Takes over {@code trueVariables}, a set of node numbers. */
  public Assignment(Circuit circuit, BitSet trueVariables) {
    this.circuit = circuit;
    this.values = trueVariables;
  }

  public boolean holds(int literal) {
    int node = literal >> 1;
    if (circuit.kind(node) != Circuit.Kind.VARIABLE && !settled.get(node)) {
      values.set(node, gate(node));
      settled.set(node);
    }
    return values.get(node) == ((literal & 1) == 0);
  }

  private boolean gate(int node) {
    int[] inputs = circuit.inputs(node);
    if (circuit.kind(node) == Circuit.Kind.XOR) {
      return holds(inputs[0]) != holds(inputs[1]);
    }
    for (int input : inputs) {
      if (!holds(input)) {
        return false;
      }
    }
    return true;
  }

  /** The position of the first literal that holds. */
  public int chosen(int[] oneOf) {
    int position = 0;
    while (!holds(oneOf[position])) {
      position++;
    }
    return position;
  }

  /** The number with these bits, lowest first. */
  public long number(int[] bits) {
    long value = 0;
    for (int at = 0; at < bits.length; at++) {
      value |= (holds(bits[at]) ? 1L : 0L) << at;
    }
    return value;
  }
}
