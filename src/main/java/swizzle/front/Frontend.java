package swizzle.front;

import swizzle.diag.InputException;
import swizzle.diag.Source;
import swizzle.ir.Program;

/** Reads a sketch or a CUDA file. */
public final class Frontend {
  private Frontend() {}

  public static Program read(Input input) {
    throw new InputException(null, "the front end is not built yet");
  }

  /** Reads {@code text} in place of the contents of the input's file. */
  public static Program read(Input input, Source text) {
    return read(input);
  }
}
