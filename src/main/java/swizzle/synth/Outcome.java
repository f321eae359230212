package swizzle.synth;

import java.util.LinkedHashMap;
import java.util.Map;
import swizzle.diag.Diagnostic;
import swizzle.diag.InputException;
import swizzle.holes.Filling;
import swizzle.ir.Hole;

/** How a search ended. One that runs out of time throws instead. */
public sealed interface Outcome {
  /** A filling for every hole, in the order of their ids, which the verifier has accepted. */
  record Solved(Map<Hole, Filling> fillings) implements Outcome {
    /**
     * Joins the solutions of two kernels of one file. Each hole is filled by the one that runs it.
     */
    public Solved with(Solved other) {
      Map<Hole, Filling> both = new LinkedHashMap<>(fillings);
      other.fillings.forEach(
          (hole, filling) -> {
            Filling own = both.get(hole);
            if (own == null || own.reached().isEmpty()) {
              both.put(hole, filling);
            } else if (!filling.reached().isEmpty()) {
              throw new InputException(
                  hole.span(),
                  "a hole that both the kernel and its fallback run is not supported;"
                      + " make its function a template, as each instance has its own holes");
            }
          });
      return new Solved(both);
    }
  }

  record NoSolution(Diagnostic diagnostic) implements Outcome {}
}
