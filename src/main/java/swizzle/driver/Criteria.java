package swizzle.driver;

import java.util.List;
import swizzle.cost.Costs;
import swizzle.diag.InputException;
import swizzle.diag.UndecidedException;
import swizzle.exec.Observer;
import swizzle.exec.Reference;
import swizzle.ir.Kernel;
import swizzle.ir.Program;
import swizzle.ir.Sizes;
import swizzle.ir.Variable;
import swizzle.verify.SizePlan;
import swizzle.verify.Verdict;
import swizzle.verify.Verifier;

/**
 * What a program, and any text generated from it, is judged against.
 *
 * @param fallbackPlan in the fallback's own names; empty if there is none
 */
record Criteria(
    Job job, Program program, Reference reference, List<Sizes> plan, List<Sizes> fallbackPlan) {
  static Criteria of(Job job, Program program) {
    job.extraSizes().forEach(sizes -> requireKnownNames(sizes, program.kernel()));
    Kernel fallback = program.fallback();
    return new Criteria(
        job,
        program,
        new Reference(program, job.deadline()),
        SizePlan.choose(program.kernel(), job.extraSizes()),
        fallback == null ? List.of() : SizePlan.choose(fallback, List.of()));
  }

  private static void requireKnownNames(Sizes sizes, Kernel kernel) {
    List<String> known = kernel.sizeParameters().stream().map(Variable::name).toList();
    for (String name : sizes.values().keySet()) {
      if (!known.contains(name)) {
        throw new InputException(
            kernel.function().span(),
            "--size names '"
                + name
                + "', but this kernel's sizes are: "
                + (known.isEmpty() ? "none" : String.join(", ", known)));
      }
    }
  }

  /** Verifies the subject's kernel and its fallback. The result is proved or wrong. */
  Result judge(Program subject) {
    Verifier verifier = new Verifier(reference, job.deadline());
    Costs costs = new Costs();
    Verdict verdict = verifier.verify(subject, plan, costs);
    Program judged = subject;
    if (verdict instanceof Verdict.Proved proof) {
      if (subject.fallback() != null) {
        judged = subject.fallbackAlone();
        verdict = verifier.verify(judged, fallbackPlan, Observer.NONE);
      }
      if (verdict instanceof Verdict.Proved) {
        return new Result.Proved(subject, proof, costs, null);
      }
    }
    if (verdict instanceof Verdict.Wrong wrong) {
      return new Result.Wrong(judged, wrong);
    }
    throw new UndecidedException(((Verdict.Undecided) verdict).diagnostic());
  }
}
