package swizzle.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs compilers and what they build. */
public final class Native {
  private Native() {}

  /** Skips the test, by name, where g++ is missing. */
  public static void assumeCompiler() {
    assumeInstalled("g++");
  }

  public static void assumeInstalled(String tool) {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool))),
        tool + " is not installed");
  }

  /** The text of a test resource, by its path under {@code swizzle}. */
  public static String resource(String name) {
    try (InputStream bytes = Native.class.getResourceAsStream("/swizzle/" + name)) {
      return new String(bytes.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The output of a command that must succeed. */
  public static String run(Path directory, String... command) {
    return run(new ProcessBuilder(command).directory(directory.toFile()));
  }

  public static String run(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, process.waitFor(), command.command() + "\n" + output);
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
