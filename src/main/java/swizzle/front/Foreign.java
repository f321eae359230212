package swizzle.front;

import java.util.regex.Pattern;

/**
 * Names of CUDA and the C library that are not modelled: they get a refusal, not a spelling hint.
 */
final class Foreign {
  private static final Pattern NAMES =
      Pattern.compile(
          String.join(
              "|",
              "printf|memcpy|memset|malloc|free|clock(64)?|NULL|dim3|swap|cuda[A-Z]\\w*",
              "u?int(_fast\\d+|_least\\d+|max)_t",
              "atomic(Exch|CAS|Inc|Dec|\\w+_(block|system))",
              "(tex|surf)\\w*[123]D\\w*",
              "__syncthreads_(count|and|or)",
              "__(match|reduce)_\\w+_sync|__(pipeline|cvta|builtin|nv)_\\w+",
              "__(u?mul24|mulhi|u?mul64hi|u?sad|dp[24]a\\w*|trap|nanosleep|saturatef|st(cg|cs|wb|wt))",
              "__\\w+_r[nzud]|__[a-z0-9]+2[a-z0-9]+|__h[a-z]+2?|__v[a-z]+[24]|__funnelshift_[lr]c",
              "(tan|a?(sin|cos)h|asin|acos|atan2?|erfc?|fmod|round|trunc|cbrt|log10|log1p|expm1"
                  + "|hypot|copysign|ldexp|sincos|isnan|isinf)f?"));

  private Foreign() {}

  static boolean has(String name) {
    return NAMES.matcher(name).matches();
  }
}
