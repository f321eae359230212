package swizzle.diag;

/** Starts the threads that walk trees and terms, which recurse, and may be 10^5 deep. */
public final class DeepStack {
  /** Room for any input within the limits; only what is used is ever mapped. */
  private static final long BYTES = 512L << 20;

  private DeepStack() {}

  /** The thread does not keep the JVM alive. */
  public static void start(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, BYTES);
    thread.setDaemon(true);
    thread.start();
  }
}
