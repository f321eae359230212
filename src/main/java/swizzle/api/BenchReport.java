package swizzle.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The times of several files.
 *
 * @param status {@link Status#CORRECT} if all were timed, or else the failure with the highest exit
 *     status
 * @param messages those of all files, each once
 */
public record BenchReport(Status status, List<Message> messages, List<Entry> files)
    implements Answer {
  /**
   * One file.
   *
   * @param gpu its check on the GPU, if it came that far
   * @param registers of each thread, as compiled for that GPU
   * @param timings one for each size; empty for any status but success
   */
  public record Entry(
      String file,
      @Nullable String kernel,
      Status status,
      List<Message> messages,
      @Nullable GpuRun gpu,
      @Nullable Integer registers,
      List<Timing> timings) {}
}
