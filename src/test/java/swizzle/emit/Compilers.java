package swizzle.emit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs g++ and nvcc, and skips the test that needs one which is not installed. */
public final class Compilers {
  private Compilers() {}

  /** Compiles and runs a C++ program against the stand-in runtime, and gives what it prints. */
  static String runOnCpu(Path folder, String program, String... options)
      throws IOException, InterruptedException {
    String recorded = program.replaceAll("(?s)(\\w+)<<<(.*?)>>>\\(.*?\\);", "record(\"$1\", $2);");
    Files.writeString(folder.resolve("main.cpp"), recorded);
    List<String> command =
        new ArrayList<>(List.of("g++", "-std=c++17", "-w", "-I" + Sketches.RESOURCES, "main.cpp"));
    command.addAll(List.of("-fsanitize=undefined", "-fno-sanitize-recover=all"));
    command.addAll(List.of(options));
    tool(folder, command);
    return run(folder, List.of(folder.resolve("a.out").toString()));
  }

  /** Compiles with every warning an error, local memory among them, and gives the PTX. */
  public static String nvcc(Path folder, String cuda) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("out.cu"), cuda);
    String options =
        "-arch=sm_90 -c -keep -Werror all-warnings -Xcompiler -Wall,-Werror -Xptxas -warn-lmem-usage";
    tool(folder, List.of(("nvcc " + options + " out.cu").split(" ")));
    return Files.readString(folder.resolve("out.ptx"));
  }

  private static void tool(Path folder, List<String> command)
      throws IOException, InterruptedException {
    String name = command.get(0);
    boolean installed =
        Arrays.stream(System.getenv("PATH").split(":"))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, name)));
    assumeTrue(installed, name + " is not installed");
    run(folder, command);
  }

  private static String run(Path folder, List<String> command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
