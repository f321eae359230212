package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A page of the manual as a reader follows it, with a folder for the files that it makes. A block
 * of code that opens with {@code // NAME.EXTENSION} is that file. A command's file that is nowhere
 * else is the last block of code before the command.
 */
final class ManualPage {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
  private static final Pattern NAME = Pattern.compile("// (\\w+\\.\\w+)\n");
  private static final Pattern IN_SCRIPT = Pattern.compile("(?m)^(?:\\./)?swizzle ([^#\n]*)()");
  private static final Pattern AT_PROMPT =
      Pattern.compile("(?m)^\\$ (?:\\./)?swizzle (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  /** A command, the output shown under it if any, and the blocks of code since the page began. */
  record Step(String line, String shown, List<String> codeBefore) {
    List<String> words() {
      return WORD.matcher(line)
          .results()
          .map(word -> word.group(1) != null ? word.group(1) : word.group())
          .toList();
    }

    boolean needsGpu() {
      return line.startsWith("bench ")
          || words().contains("--gpu")
          || (line.startsWith("tune ") && !line.matches(".*--objective (shuffles|registers).*"));
    }
  }

  final List<String> code = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();
  private final Path folder;

  ManualPage(Path page, Path folder) throws IOException {
    this.folder = folder;
    for (MatchResult fence : FENCE.matcher(Files.readString(page)).results().toList()) {
      if (fence.group(1).matches("c|cuda")) {
        code.add(fence.group(2));
      } else {
        (fence.group(1).equals("console") ? AT_PROMPT : IN_SCRIPT)
            .matcher(fence.group(2))
            .results()
            .forEach(
                found -> steps.add(new Step(found.group(1), found.group(2), List.copyOf(code))));
      }
    }
  }

  /** Runs in this process, which cannot change directory, so the folder is put in and taken out. */
  Ran run(Step step, String... more) throws IOException {
    List<String> words = new ArrayList<>(step.words());
    words.addAll(List.of(more));
    if (words.size() > 1 && words.get(1).contains(".")) {
      save(step, words.get(1));
      words.add("--no-cache");
      if (words.get(0).matches("synth|tune") && !words.contains("-o")) {
        String stem = words.get(1).replaceAll(".*/|\\.\\w+$", "");
        words.addAll(
            List.of("-o", "generated/" + stem + (words.contains("--emit") ? ".cuh" : ".cu")));
      }
    }
    for (int at = 1; at < words.size(); at++) {
      boolean written =
          words.get(at - 1).matches("-o|--depfile")
              && !words.get(at).equals("-")
              && !words.contains("--check");
      if (written || Files.isRegularFile(folder.resolve(words.get(at)))) {
        words.set(at, folder.resolve(words.get(at)).toString());
      }
    }
    Ran ran = Ran.swizzle(words.toArray());
    String prefix = folder + File.separator;
    return new Ran(ran.status(), ran.out().replace(prefix, ""), ran.err().replace(prefix, ""));
  }

  private void save(Step step, String file) throws IOException {
    for (String block : step.codeBefore) {
      Matcher name = NAME.matcher(block);
      if (name.lookingAt()) {
        Files.writeString(folder.resolve(name.group(1)), block);
      }
    }
    if (!Files.exists(folder.resolve(file)) && !Files.exists(Path.of(file))) {
      assertFalse(step.codeBefore.isEmpty(), "the page does not show " + file);
      Files.writeString(folder.resolve(file), step.codeBefore.get(step.codeBefore.size() - 1));
    }
  }
}
