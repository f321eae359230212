package swizzle.api;

import java.nio.file.Path;
import java.util.function.Function;
import swizzle.diag.Diagnostic;
import swizzle.diag.InputException;
import swizzle.diag.UndecidedException;
import swizzle.driver.Job;
import swizzle.driver.OutputFile;
import swizzle.driver.Pipeline;
import swizzle.driver.Result;
import swizzle.driver.Worker;
import swizzle.gpu.UnavailableException;

/**
 * Synthesizes and verifies kernels. The methods throw nothing and print nothing: every way that a
 * run can end is a {@link Status}. They may be called from several threads.
 *
 * <pre>{@code
 * Report report = Swizzle.synthesize(new Request(Path.of("stencil.sketch")).define("K=5"));
 * if (report.status() == Status.SOLVED) {
 *   System.out.print(report.cuda());
 * }
 * }</pre>
 */
public final class Swizzle {
  private Swizzle() {}

  /** Fills a sketch's holes, and proves the CUDA text that results. */
  public static Report synthesize(Request request) {
    return run(request.start(), Pipeline::synthesize);
  }

  /** Proves a kernel that has no holes, or finds its fault. */
  public static Report verify(Request request) {
    return run(request.start(), Pipeline::verify);
  }

  private static Report run(Job job, Function<Job, Result> stages) {
    try {
      Result result = Worker.run(job.deadline(), () -> stages.apply(job));
      Report report = Reports.of(result);
      // On this thread, so that a job abandoned at its deadline cannot write later.
      if (report.cuda() != null && job.output() != null) {
        OutputFile.write(
            job.output(),
            report.cuda(),
            result.program().sources().stream().map(source -> Path.of(source.name())).toList());
      }
      return report;
    } catch (InputException e) {
      return Reports.failure(Status.BAD_INPUT, null, e.diagnostic());
    } catch (UndecidedException e) {
      return Reports.failure(Status.UNDECIDED, null, e.diagnostic());
    } catch (UnavailableException e) {
      return Reports.failure(Status.NO_GPU, null, e.diagnostic());
    } catch (RuntimeException e) {
      return Reports.failure(Status.FAULT, null, describe(e));
    }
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
