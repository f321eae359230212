package swizzle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** One run of the command line. */
record Ran(int status, String out, String err) {
  /** Runs in this process. */
  static Ran swizzle(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        new Main(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8))
            .run(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  Ran exits(int expected) {
    assertEquals(expected, status, out + err);
    return this;
  }

  JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }
}
