package swizzle.emit;

import java.util.Map;
import swizzle.diag.InputException;
import swizzle.holes.Filling;
import swizzle.ir.Expr;
import swizzle.ir.Hole;
import swizzle.ir.Program;

/** Turns a solved sketch into CUDA text. */
public final class Emitter {
  private Emitter() {}

  /** The generated file. */
  public static String emit(Program sketch, Map<Hole, Filling> fillings, Facts facts) {
    throw new InputException(null, "the emitter is not built yet");
  }

  /** A header with only that device function and what it calls. */
  public static String emitFunction(
      Program sketch, Map<Hole, Filling> fillings, String function, Facts facts) {
    throw new InputException(null, "the emitter is not built yet");
  }

  /** The solved hole in the user's names. */
  public static String solution(Expr.HoleCall call, Filling filling) {
    return CudaText.of(filling.replace(call, call.arguments()));
  }
}
