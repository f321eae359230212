package swizzle.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import swizzle.api.ExplainReport;

/** The grids, or the name of the page that holds them, after the solved holes. */
final class ExplainText {
  private ExplainText() {}

  static String of(ExplainReport report, @Nullable Path output) {
    ExplainReport.Trace trace = report.trace();
    if (trace == null) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    report.holes().forEach(hole -> text.append(TextReport.of(hole) + "\n"));
    if (output == null) {
      text.append(report.holes().isEmpty() ? "" : "\n").append(report.text());
    }
    trace.leftOut().forEach(sentence -> text.append(sentence).append('\n'));
    return output == null ? text.toString() : text + "Wrote " + output + "\n";
  }
}
