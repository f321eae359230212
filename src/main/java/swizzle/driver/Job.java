package swizzle.driver;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Deadline;
import swizzle.front.Input;
import swizzle.ir.Sizes;

/**
 * One run of the pipeline.
 *
 * @param extraSizes to verify at besides the plan's; each may leave parameters out
 * @param function the device function to emit alone, if not the whole kernel
 * @param output the file that the generated text is meant for
 */
public record Job(
    Input input,
    List<Sizes> extraSizes,
    @Nullable String function,
    @Nullable Path output,
    boolean gpu,
    Deadline deadline,
    Consumer<String> progress) {}
