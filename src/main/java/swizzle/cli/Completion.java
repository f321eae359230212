package swizzle.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The command that prints a completion script. One script serves both shells. */
final class Completion {
  static final String WORD = "completion";
  private static final List<String> SHELLS = List.of("bash", "zsh");

  private Completion() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create().name(WORD).addOption(Command.help());
    spec.usageMessage()
        .description("Print a script that completes commands and options.")
        .footer("%nExamples:", "  source <(swizzle completion)    # in ~/.bashrc or ~/.zshrc");
    return spec.addPositional(
        PositionalParamSpec.builder()
            .paramLabel("SHELL")
            .index("0")
            .arity("0..1")
            .type(String.class)
            .completionCandidates(SHELLS)
            .description("bash or zsh.")
            .build());
  }

  static String script(ParseResult parsed) {
    CommandSpec command = parsed.commandSpec();
    String shell = parsed.matchedPositionalValue(0, SHELLS.get(0));
    if (!SHELLS.contains(shell)) {
      throw new ParameterException(
          command.commandLine(), "completion takes bash or zsh, not '" + shell + "'");
    }
    return AutoComplete.bash(command.root().name(), command.root().commandLine());
  }
}
