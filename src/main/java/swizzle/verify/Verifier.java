package swizzle.verify;

import java.util.List;
import java.util.Optional;
import swizzle.exec.Observer;
import swizzle.ir.Program;
import swizzle.ir.Sizes;

/** Checks kernels against one spec. */
public final class Verifier {
  /** The constructor will take {@code (Reference, Deadline)}. */
  public Verifier(Object reference, swizzle.diag.Deadline deadline) {}

  public Verdict verify(Program program, List<Sizes> plan, Observer observer) {
    throw new UnsupportedOperationException();
  }

  public Optional<Refutation> refute(Program program, List<Sizes> plan) {
    throw new UnsupportedOperationException();
  }
}
