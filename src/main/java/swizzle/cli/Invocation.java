package swizzle.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import swizzle.api.Request;

/**
 * What the arguments of one command ask for.
 *
 * @param output the file to write, if any
 */
record Invocation(Command command, Request request, @Nullable Path output, boolean json) {
  private static final BigDecimal LONGEST_TIMEOUT = BigDecimal.valueOf(Integer.MAX_VALUE);

  /** Throws {@link ParameterException} for a value that makes no sense. */
  static Invocation of(ParseResult parsed) {
    Command command = Command.valueOf(parsed.commandSpec().name().toUpperCase(Locale.ROOT));
    Path file = Path.of(parsed.matchedPositionalValue(0, ""));
    Request request = new Request(file).gpu(parsed.hasMatchedOption("--gpu"));
    each(parsed, "--spec", value -> request.spec(Path.of(value)));
    each(parsed, "--kernel", request::kernel);
    each(parsed, "-D", request::define);
    each(parsed, "-I", value -> request.include(Path.of(value)));
    each(parsed, "--block", request::block);
    each(parsed, "--grid", request::grid);
    each(parsed, "--assume", request::assume);
    each(parsed, "--extent", request::extent);
    each(parsed, "--emit", request::emit);
    each(parsed, "--size", value -> request.size(size(parsed, value)));
    each(parsed, "--timeout", value -> request.timeout(timeout(parsed, value)));
    Path output = command == Command.SYNTH ? output(parsed, file) : null;
    if (output != null) {
      request.output(output);
    }
    return new Invocation(command, request, output, parsed.hasMatchedOption("--json"));
  }

  private static void each(ParseResult parsed, String name, Consumer<String> action) {
    OptionSpec option = parsed.matchedOption(name);
    if (option != null) {
      option.stringValues().forEach(action);
    }
  }

  private static @Nullable Path output(ParseResult parsed, Path file) {
    if (parsed.hasMatchedOption("-o")) {
      String named = parsed.matchedOptionValue("-o", "-");
      return named.equals("-") ? null : Path.of(named);
    }
    String name = String.valueOf(file.getFileName());
    String stem = name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    return Path.of("generated", stem + (parsed.hasMatchedOption("--emit") ? ".cuh" : ".cu"));
  }

  private static Map<String, Long> size(ParseResult parsed, String text) {
    Map<String, Long> values = new LinkedHashMap<>();
    for (String part : text.split(",", -1)) {
      String[] sides = part.split("=", -1);
      if (sides.length != 2
          || !sides[1].strip().matches("-?[0-9]{1,18}")
          || values.put(sides[0].strip(), Long.valueOf(sides[1].strip())) != null) {
        throw bad(
            parsed, "--size takes whole numbers by name, such as n=1000 or rows=5,cols=70", text);
      }
    }
    return values;
  }

  private static Duration timeout(ParseResult parsed, String text) {
    if (!text.matches("[0-9]*\\.?[0-9]+") || new BigDecimal(text).signum() == 0) {
      throw bad(parsed, "--timeout takes a number of seconds above 0", text);
    }
    return Duration.ofMillis(
        new BigDecimal(text).min(LONGEST_TIMEOUT).movePointRight(3).longValue());
  }

  private static ParameterException bad(ParseResult parsed, String rule, String text) {
    return new ParameterException(
        parsed.commandSpec().commandLine(), rule + ", not '" + text + "'");
  }
}
