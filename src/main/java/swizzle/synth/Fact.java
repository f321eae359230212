package swizzle.synth;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Span;

/**
 * One thing that a solution must do.
 *
 * @param necessary false where it would follow only if no terms cancelled
 * @param demand a clause for the user, such as "y[3] needs x[5]"
 */
record Fact(
    int literal, Kind kind, boolean necessary, @Nullable Span span, Supplier<String> demand) {
  /** In the order in which they best explain a failure. */
  enum Kind {
    REJECTED,
    NEEDS_TERM,
    VALUE,
    DEFINED,
    NO_HAZARD,
    NO_CONFLICT,
    NO_OTHER_TERM
  }
}
