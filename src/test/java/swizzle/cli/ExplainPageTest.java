package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static swizzle.cli.ExplainTest.INPUTS;
import static swizzle.cli.Ran.swizzle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainPageTest {
  @Test
  void stepsByKeyAndMouseAndFollowsAnOutput(@TempDir Path folder)
      throws IOException, InterruptedException {
    assertEquals(
        List.of(
            "step 1 of 6 0",
            "step 2 of 6",
            "step 3 of 6 32",
            "y[31] = x[31] + x[32] + x[33] step 6 of 6",
            "x[31] |x[32] |x[33] ",
            "lane 1 reads x[33]|lane 1 → 31|lane 31 writes y[31]",
            "step 5 of 6 1",
            "step 4 of 6",
            "0"),
        Browser.run(
            folder,
            swizzle("explain", "sketches/stencil.sketch", "-o", "-").exits(0).out(),
            """
            see(text("#counter"), all(".arrow").length);
            press("ArrowRight");
            see(text("#counter"));
            click(".line", "__shfl_sync");
            see(text("#counter"), all(".arrow").length);
            click("#outputs button", "y[31]");
            see(text("#picked"), text("#counter"));
            see(text("#journeys b"));
            see(text("#journeys li:last-child button"));
            click("#journeys button", "lane 1 → 31");
            see(text("#counter"), all(".arrow.on").length);
            press("ArrowLeft", true);
            see(text("#counter"));
            press("Escape");
            see(all(".on").length);
            """));
  }

  @Test
  void aWrongKernelOpensOnItsCounterexample(@TempDir Path folder)
      throws IOException, InterruptedException {
    assertEquals(
        List.of(
            "✕ y[37] is wrong (n=2, block 1, warp 0, lane 5)",
            "y[37] = x[41], but should be x[36]",
            "12: y[i] = v; 1",
            "lane 9 reads x[41]|lane 9 → 5|lane 5 writes y[37]"),
        Browser.run(
            folder,
            swizzle("explain", INPUTS + "wrong_lane.cu", "-o", "-").exits(1).out(),
            """
            see(text("#fault strong"));
            see(text("#picked"));
            see(text("#statement"), all(".culprit").length);
            see(text(".suspect button"));
            """));
  }

  @Test
  void marksConflictsWithTextAndKeepsSourceAsText(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path kernel = Files.copy(Path.of(INPUTS, "conflict.cu"), folder.resolve("<b>\"&'.cu"));
    List<String> source = Files.readAllLines(kernel);
    assertEquals(
        List.of(
            "strided: swizzle explain 0",
            kernel.toString(),
            String.join("|", source),
            "▲ 2-way bank conflict 16 ×2",
            "0"),
        Browser.run(
            folder,
            swizzle("explain", kernel, "-o", "-").exits(0).out(),
            """
            see(document.title, all("img, #source b").length);
            see(text(".file"));
            see(text(".line code"));
            see(text(".note.clash"), all("text.conflict").length, all("text.conflict")[0].textContent);
            press("End");
            see(all(".conflict").length);
            """));
  }

  @Test
  void sixteenRegistersFitTheWindowInLegibleType(@TempDir Path folder)
      throws IOException, InterruptedException {
    assertEquals(
        List.of("34 true true"),
        Browser.run(
            folder,
            swizzle("explain", "sketches/transpose_crc.sketch", "-DS=16", "-o", "-").exits(0).out(),
            """
            for (let step = 0; step < 31; step++) press("ArrowRight");
            const boxes = all(".cell text").map((node) => node.getBoundingClientRect());
            const pane = all("#step")[0];
            see(boxes.length / 32, boxes.every((box) => box.height >= 10), pane.scrollWidth <= pane.clientWidth);
            """));
  }
}
