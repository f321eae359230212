package swizzle.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Source;

/**
 * A kernel, its spec, and all that the two reach. Each list has definitions before their uses.
 *
 * @param comments those at the head of the kernel's file, with their delimiters
 * @param globals file-scope variables, with names that are unique in the program
 * @param functions all but the kernels and the spec
 * @param sources every file that was read, the kernel's first
 */
public record Program(
    List<String> comments,
    List<Type.Struct> structs,
    List<Stmt.Declare> globals,
    List<Function> functions,
    Kernel kernel,
    @Nullable Kernel fallback,
    @Nullable Function spec,
    List<Source> sources) {
  public Function function(String name) {
    return functions.stream()
        .filter(function -> function.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The same program with the fallback as its only kernel. */
  public Program fallbackAlone() {
    Kernel alone = Objects.requireNonNull(fallback);
    return new Program(comments, structs, globals, functions, alone, null, spec, sources);
  }

  /** The program with every body and initialiser rewritten, except the spec's own. */
  public Program rewrite(Rewriter rewriter) {
    return new Program(
        comments,
        structs,
        globals.stream().map(global -> (Stmt.Declare) rewriter.statement(global)).toList(),
        functions.stream().map(rewriter::function).toList(),
        kernel.withFunction(rewriter.function(kernel.function())),
        fallback == null ? null : fallback.withFunction(rewriter.function(fallback.function())),
        spec,
        sources);
  }
}
