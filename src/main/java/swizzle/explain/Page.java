package swizzle.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A picture as one HTML page that loads nothing else. */
public final class Page {
  private Page() {}

  /**
   * The user's text enters only as JSON, in which Gson escapes every {@code <}, and the script puts
   * it only into text nodes.
   */
  public static String of(Picture picture) {
    return resource("page.html")
        .replace("/* style */", resource("page.css"))
        .replace(
            "/* script */", resource("paths.js") + resource("drawing.js") + resource("page.js"))
        .replace("/* picture */", new Gson().toJson(picture));
  }

  private static String resource(String name) {
    try (InputStream stream = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
