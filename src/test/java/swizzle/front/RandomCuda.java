package swizzle.front;

import java.util.List;
import java.util.Map;
import java.util.Random;

/** Kernels drawn from a grammar that ignores types, so that they get past the parser. */
final class RandomCuda {
  private static final String FRAME =
      """
      namespace cg = cooperative_groups;
      #define M(a, ...) (a __VA_OPT__(, __VA_ARGS__))
      enum E { A, B = 4 };
      template <class T, int N = 2> struct S {
        T v[N];
        __device__ T &operator[](int i) { return v[i]; }
        __device__ operator T() const { return v[0]; }
        __device__ auto get(int i) const { return $E; }
      };
      template <class T> __device__ constexpr T f(T i) { return i; }
      __global__ void k(int *y, const float *x, int i) {
        S<int> s; half h; float4 q; int a[4];
        auto g = cg::tiled_partition<8>(cg::this_thread_block());
        $S
      }
      """;

  /** Each rule's alternatives. A {@code $} and a letter stand for a rule. */
  private static final Map<Character, List<String>> RULES =
      Map.of(
          'S',
          rule(
              "$E; @ y[$E] = $E; @ { $S $S } @ if ($E) $S else $S @ while ($E) $S @ return;"
                  + " @ for (int j = $E; $E; j++) $S @ do $S while ($E); @ { $T v = $E; }"
                  + " @ switch ($E) { case $E: $S default: break; } @ { $T v[$E] = {$E, $E}; }"
                  + " @ if constexpr ($E) $S @ assert($E); @ printf(\"%d\", $E); @ { $T &r = $E; }"
                  + " @ static_assert($E); @ { constexpr $T c = $E; } @ { __shared__ $T w[$E]; }"),
          'E',
          rule(
              "$L @ $L @ $L @ $L @ $L @ ($E $O $E) @ $E $O $E @ -$E @ !$E @ *$E @ &$E @ $E++"
                  + " @ ($E ? $E : $E) @ ($T)$E @ $T($E) @ $T{$E} @ static_cast<$T>($E) @ $E[$E]"
                  + " @ reinterpret_cast<$T>($E) @ sizeof($T) @ $F($E) @ $F($E, $E) @ $E.x"
                  + " @ $F($E, $E, $E) @ $E($E) @ $E->get($E) @ $E.v"),
          'L',
          rule(
              "i @ i @ i @ 0 @ 1 @ 3 @ 32u @ 2147483647 @ 1.5f @ threadIdx.x @ B @ ?? @ nullptr"
                  + " @ x @ y @ a @ s @ h @ q @ g @ x[i] @ this @ true @ 'c' @ \"s\""),
          'O',
          rule("+ @ - @ * @ / @ % @ << @ >> @ < @ > @ == @ & @ ^ @ && @ || @ = @ += @ >>= @ ,"),
          'T',
          rule(
              "int @ int @ float @ bool @ half @ size_t @ auto @ void @ float4 @ E @ const $T"
                  + " @ $T * @ S<$T> @ S<$T, $E> @ decltype($E)"),
          'F',
          rule(
              "f @ f<$T> @ M @ min @ sqrtf @ __popc @ __ldg @ __shfl_sync @ atomicAdd @ __stcs"
                  + " @ __mul24 @ __half2float @ make_int2 @ s.get @ g.shfl @ cg::reduce @ cg::sync"
                  + " @ __reduce_add_sync @ ?sw_xform @ ?choose"));

  private static final int DEEPEST = 6;

  private RandomCuda() {}

  static String kernel(Random random) {
    return expanded(FRAME, random, 0);
  }

  private static List<String> rule(String alternatives) {
    return List.of(alternatives.split(" @ ", -1));
  }

  private static String expanded(String form, Random random, int depth) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < form.length(); at++) {
      if (form.charAt(at) == '$') {
        List<String> choices = RULES.getOrDefault(form.charAt(++at), List.of());
        // Every rule's first alternative leads to an end.
        boolean ends = random.nextInt(DEEPEST) < depth;
        String chosen = choices.get(ends ? 0 : random.nextInt(choices.size()));
        text.append(expanded(chosen, random, depth + 1));
      } else {
        text.append(form.charAt(at));
      }
    }
    return text.toString();
  }
}
