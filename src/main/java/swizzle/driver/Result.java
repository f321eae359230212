package swizzle.driver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import swizzle.cost.Costs;
import swizzle.diag.Diagnostic;
import swizzle.ir.Hole;
import swizzle.ir.Program;
import swizzle.verify.Verdict;

/** A decided answer. Bad input and undecided questions leave the pipeline as exceptions. */
public sealed interface Result {
  /** The input, as it was read. */
  Program program();

  /**
   * The kernel is correct, and so is its fallback if it has one.
   *
   * @param cuda the generated text, after synthesis
   */
  record Proved(
      Program program,
      Verdict.Proved proof,
      Costs costs,
      List<SolvedHole> holes,
      @Nullable String cuda)
      implements Result {}

  record Wrong(Program program, Verdict.Wrong verdict) implements Result {}

  record NoSolution(Program program, Diagnostic reason) implements Result {}

  /** A hole and its solution in the user's names. */
  record SolvedHole(Hole hole, String formula) {}
}
