package swizzle.smt;

import com.microsoft.z3.Native;

/** Starts Z3. */
public final class Z3 {
  private Z3() {}

  /** Must come before any other use of Z3. */
  public static void load() {
    NativeLibraries.load();
  }

  /** Loads Z3 on another thread, while the input is being read. */
  public static void preload() {
    Thread loader = new Thread(Z3::warmUp, "z3-loader");
    loader.setDaemon(true);
    // Whatever fails here fails again, and is reported, at the first real use.
    loader.setUncaughtExceptionHandler((thread, failure) -> {});
    loader.start();
  }

  private static void warmUp() {
    load();
    Native.delConfig(Native.mkConfig());
  }
}
