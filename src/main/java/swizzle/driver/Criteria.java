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
import swizzle.synth.Outcome;
import swizzle.synth.Synthesizer;
import swizzle.verify.SizePlan;
import swizzle.verify.Verdict;
import swizzle.verify.Verifier;

/**
 * What a program, and any text generated from it, is judged against.
 *
 * @param fallbackPlan in the fallback's own names; empty if there is none
 */
record Criteria(
    Job job,
    Program program,
    Reference reference,
    Verifier verifier,
    List<Sizes> plan,
    List<Sizes> fallbackPlan) {
  static Criteria of(Job job, Program program) {
    requireKnownNames(job.extraSizes(), program.kernel());
    Kernel fallback = program.fallback();
    Reference reference = new Reference(program, job.deadline());
    return new Criteria(
        job,
        program,
        reference,
        new Verifier(reference, job.deadline()),
        SizePlan.choose(program, job.extraSizes()),
        fallback == null ? List.of() : SizePlan.choose(program.fallbackAlone(), List.of()));
  }

  static void requireKnownNames(List<Sizes> all, Kernel kernel) {
    List<String> known = kernel.sizeParameters().stream().map(Variable::name).toList();
    for (String name : all.stream().flatMap(sizes -> sizes.values().keySet().stream()).toList()) {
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

  /** Fills the kernel's holes, and then those of its fallback. */
  Outcome solve() {
    Outcome outcome = solve(program, plan);
    if (program.fallback() == null || !(outcome instanceof Outcome.Solved first)) {
      return outcome;
    }
    outcome = solve(program.fallbackAlone(), fallbackPlan);
    return outcome instanceof Outcome.Solved second ? first.with(second) : outcome;
  }

  private Outcome solve(Program sketch, List<Sizes> sizes) {
    return Synthesizer.solve(sketch, reference, verifier, sizes, job.deadline(), job.progress());
  }

  /** Verifies the subject's kernel and its fallback. The result is proved or wrong. */
  Result judge(Program subject) {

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
