package swizzle.verify;

import java.util.Map;
import swizzle.ir.Sizes;
import swizzle.term.Term;

/** Sizes and inputs on which a kernel fails. Inputs that are absent are zero. */
public record Refutation(Sizes sizes, Map<Term.Input, Long> inputs) {}
