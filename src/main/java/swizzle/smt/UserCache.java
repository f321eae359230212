package swizzle.smt;

import java.nio.file.Path;

/** Where the tool keeps what it can make again. */
public final class UserCache {
  private UserCache() {}

  /** Relative, and so not to be used, for a user who has no home. */
  public static Path directory() {
    String cache = System.getenv("XDG_CACHE_HOME");
    return cache != null && cache.startsWith("/")
        ? Path.of(cache, "swizzle")
        : Path.of(System.getProperty("user.home"), ".cache", "swizzle");
  }
}
