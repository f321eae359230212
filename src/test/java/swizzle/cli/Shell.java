package swizzle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs scripts as a user whose {@code bin} is on the PATH. {@code $ORIGINAL} is this checkout.
 *
 * @param home the working directory, which also holds the user's cache
 */
record Shell(Path home) {
  /** Unpacks the archive that Maven built as {@code "an install"}, and links to it from bin. */
  static Shell installedIn(Path home) throws Exception {
    Shell shell = new Shell(home);
    shell
        .run(
            """
            mkdir 'an install' bin && tar xzf "$ARCHIVE" -C 'an install' --strip-components=1 &&
            ln -s '../an install/bin/swizzle' bin/swizzle
            """)
        .exits(0);
    return shell;
  }

  /** The first block of that language in the page on builds. */
  static String documented(String language) throws Exception {
    String page = Files.readString(Path.of("docs/build-integration.md"), UTF_8);
    Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```").matcher(page);
    return block.results().findFirst().orElseThrow().group(1);
  }

  Callable<Ran> start(String script) throws Exception {
    Path out = Files.createTempFile(home, "out", null);
    Path err = Files.createTempFile(home, "err", null);
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", script).directory(home.toFile());
    shell.environment().put("ORIGINAL", Path.of("").toAbsolutePath().toString());
    shell.environment().put("LC_ALL", "C");
    shell.environment().put("XDG_CACHE_HOME", home.resolve("a cache").toString());
    shell
        .environment()
        .put("PATH", home.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    // The JVM would announce these on standard error.
    shell.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = shell.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    return () -> new Ran(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  Ran run(String script) throws Exception {
    return start(script).call();
  }

  boolean has(String program) throws Exception {
    return run("command -v " + program).status() == 0;
  }
}
