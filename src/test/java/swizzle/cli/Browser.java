package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens a page in headless Chromium, and acts on it as a reader would. */
final class Browser {
  private static final String HELPERS =
      """
      const seen = [];
      const see = (...things) => seen.push(things.join(" "));
      const all = (selector) => [...document.querySelectorAll(selector)];
      const text = (selector) => all(selector).map((node) => node.textContent).join("|");
      const press = (key, shiftKey) => dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
      const click = (selector, part) => all(selector).find((node) => node.textContent.includes(part))
        .dispatchEvent(new MouseEvent("click", { bubbles: true }));
      addEventListener("error", (error) => see(error.message));
      """;

  private Browser() {}

  /** What the script passed to {@code see}, with any error in its place. */
  static List<String> run(Path folder, String page, String script)
      throws IOException, InterruptedException {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(bin -> Stream.of(Path.of(bin, "chromium"), Path.of(bin, "google-chrome")))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "chromium is not installed");
    String report = "document.body.dataset.seen = encodeURIComponent(seen.join('\\n'));";
    String driven =
        page.replace("</head>", "<script>" + HELPERS + "</script></head>")
            .replace(
                "</body>", "<script>" + script + "</script><script>" + report + "</script></body>");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--window-size=1440,900",
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(Files.writeString(folder.resolve("page.html"), driven).toUri().toString());
    Path dom = folder.resolve("dom");
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertTrue(process.waitFor(2, TimeUnit.MINUTES), "chromium hangs");
    } finally {
      process.destroyForcibly();
    }
    assertEquals(0, process.exitValue(), Files.readString(log));
    Matcher seen = Pattern.compile("data-seen=\"([^\"]*)\"").matcher(Files.readString(dom));
    assertTrue(seen.find(), "the page did not load to its end");
    return URLDecoder.decode(seen.group(1), StandardCharsets.UTF_8).lines().toList();
  }
}
