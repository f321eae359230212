package swizzle.gpu;

import java.util.List;
import swizzle.ir.Expr;
import swizzle.ir.Sizes;

/**
 * What to time a kernel on.
 *
 * @param lengths of the array parameters in order, in elements, as formulas of the sizes
 * @param sizes one timing for each; the parameters that one leaves out are chosen
 */
public record Workload(List<Expr> lengths, List<Sizes> sizes) {}
