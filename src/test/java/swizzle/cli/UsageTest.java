package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static swizzle.cli.Ran.swizzle;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          synt a                    | did you mean 'synth'?
          synth                     | Missing required parameter: 'FILE'; see 'swizzle synth --help'
          my.sketch                 | a command comes before the file
          synth a b                 | Unmatched argument at index 2: 'b'
          synth a --tim 3           | did you mean '--timeout'?
          verify a -o b             | Unknown options: '-o'
          verify a --spec b --spec c| should be specified only once
          verify a --timeout 0      | --timeout takes a number of seconds above 0, not '0'
          verify a --timeout NaN    | --timeout takes a number of seconds above 0, not 'NaN'
          completion fish           | completion takes bash or zsh, not 'fish'
          verify a --size 1000      | such as n=1000 or rows=5,cols=70, not '1000'
          verify a --size n=1.5     | not 'n=1.5'
          verify a --size n=1,n=2   | not 'n=1,n=2'
          """)
  void misuseIsRefusedInOneLine(String arguments, String says) {
    Ran ran = swizzle((Object[]) arguments.split(" ", -1)).exits(2);
    assertTrue(ran.err().startsWith("swizzle: error: ") && ran.err().contains(says), ran.err());
    assertEquals(1, ran.err().lines().count());
    assertEquals("", ran.out());
  }

  @Test
  void misuseIsJsonToo() {
    JsonObject json = swizzle("verify", "--json").exits(2).json();
    assertEquals(1, json.get("version").getAsInt());
    assertEquals("bad_input", json.get("status").getAsString());
  }

  @Test
  void helpIsAResultOnlyWhenAskedFor() {
    assertEquals(swizzle("--help").exits(0).out(), swizzle().exits(2).err());
    assertTrue(swizzle("synth", "-h").exits(0).out().contains("--emit"));
  }

  @Test
  void everyHelpHasAnExample() {
    for (String command : Command.tool().subcommands().keySet()) {
      String help = swizzle(command, "--help").exits(0).out();
      assertTrue(help.matches("(?s).*\nExamples:\n.*swizzle " + command + ".*"), help);
    }
  }

  @Test
  void theManualHasEveryCommandAndOption() throws IOException {
    String manual = Files.readString(Path.of("docs/commands.md"));
    for (CommandLine command : Command.tool().subcommands().values()) {
      assertTrue(manual.contains("swizzle " + command.getCommandName()));
      for (OptionSpec option : command.getCommandSpec().options()) {
        assertTrue(manual.contains("`" + option.longestName()), option.longestName());
      }
    }
  }
}
