package swizzle.synth;

import java.util.Map;
import swizzle.diag.Diagnostic;
import swizzle.holes.Filling;
import swizzle.ir.Hole;

/** How a search ended. One that runs out of time throws instead. */
public sealed interface Outcome {
  /** A filling for every hole, in the order of their ids, which the verifier has accepted. */
  record Solved(Map<Hole, Filling> fillings) implements Outcome {}

  record NoSolution(Diagnostic diagnostic) implements Outcome {}
}
