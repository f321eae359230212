package tools.aqua.turnkey.support;

import java.io.InputStream;
import java.util.function.Function;
import swizzle.smt.NativeLibraries;

/**
 * Z3's binding calls a method of this name when it is first used, and has no other hook. The
 * original, which the build leaves out, unpacks 35 MB at every start.
 */
public final class TurnKey {
  private TurnKey() {}

  public static void load(String prefix, Function<String, InputStream> resources) {
    NativeLibraries.load();
  }
}
