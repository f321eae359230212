package swizzle.front;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Source;
import swizzle.ir.Program;

/** Reads a sketch or a CUDA file. Bad input of any kind is an {@link InputException}. */
public final class Frontend {
  /** Room for the deepest input within the limits; only what is used is ever mapped. */
  private static final long STACK_BYTES = 1L << 29;

  private Frontend() {}

  public static Program read(Input input) {
    return readOnDeepStack(input, null);
  }

  /** Reads {@code text} in place of the contents of the input's file. */
  public static Program read(Input input, Source text) {
    return readOnDeepStack(input, text);
  }

  private static Program readOnDeepStack(Input input, @Nullable Source text) {
    FutureTask<Program> task = new FutureTask<>(() -> new Assembly(input).read(text));
    Thread reader = new Thread(null, task, "swizzle-front", STACK_BYTES);
    reader.setDaemon(true);
    reader.start();
    // This thread is idle while the reader lexes and preprocesses.
    JavaText.warmUp();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while reading " + input.file(), e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new IllegalStateException(e.getCause());
    }
  }
}
