package swizzle.api;

import swizzle.diag.Diagnostic;
import swizzle.diag.InputException;
import swizzle.diag.UndecidedException;
import swizzle.gpu.UnavailableException;

/** Turns what the pipeline throws into a status and a message. */
final class Failures {
  private Failures() {}

  static Report of(RuntimeException failure) {
    if (failure instanceof InputException e) {
      return Reports.failure(Status.BAD_INPUT, null, e.diagnostic());
    } else if (failure instanceof UndecidedException e) {
      return Reports.failure(Status.UNDECIDED, null, e.diagnostic());
    } else if (failure instanceof UnavailableException e) {
      return Reports.failure(Status.NO_GPU, null, e.diagnostic());
    }
    return Reports.failure(Status.FAULT, null, describe(failure));
  }

  /** One line, unless the property {@code swizzle.trace} asks for the frames too. */
  private static Diagnostic describe(Throwable fault) {
    Throwable cause = fault;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    Diagnostic diagnostic = Diagnostic.error(null, "a fault in the tool itself: " + cause);
    if (!Boolean.getBoolean("swizzle.trace")) {
      return diagnostic.withNote(
          null, "please report it; SWIZZLE_JAVA_OPTS=-Dswizzle.trace=true shows where it arose");
    }
    for (StackTraceElement frame : cause.getStackTrace()) {
      diagnostic = diagnostic.withNote(null, frame.toString());
    }
    return diagnostic;
  }
}
