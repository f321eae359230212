package swizzle.holes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import swizzle.diag.Source;
import swizzle.diag.Span;
import swizzle.exec.Programs;
import swizzle.ir.Hole;
import swizzle.logic.Assignment;
import swizzle.logic.Circuit;
import swizzle.logic.Words;
import swizzle.smt.SatSolver;

/** "No solution" is only as sound as the spaces are whole, so each is held to its definition. */
class SpacesTest {
  private static final Span NOWHERE = new Span(new Source("test", ""), 0);

  /** One hole over {@code i} in {@code [0, n)} and {@code k} in {@code [firstK, firstK + m)}. */
  private static final class Subject {
    final Circuit circuit = new Circuit();
    final List<long[]> points = new ArrayList<>();
    final Hole hole;
    final Spaces spaces;

    Subject(Hole.Kind kind, int range, int n, int firstK, int m, Level level) {
      for (int point = 0; point < n * m; point++) {
        points.add(new long[] {point % n, firstK + point / n});
      }
      hole = new Hole(0, kind, range, NOWHERE);
      spaces = new Spaces(new Words(circuit), Map.of(hole, points), level);
    }

    long[] table(Assignment assignment) {
      Formula formula = spaces.decode(assignment).get(hole);
      return points.stream().mapToLong(formula::evaluate).toArray();
    }

    void assertHolds(LongBinaryOperator function) {
      try (SatSolver solver = new SatSolver(circuit, Programs.ampleTime())) {
        for (long[] point : points) {
          solver.require(spaces.at(hole, point).is(function.applyAsLong(point[0], point[1])));
        }
        SatSolver.Satisfied found =
            assertInstanceOf(SatSolver.Satisfied.class, solver.check(List.of()));
        assertArrayEquals(
            points.stream().mapToLong(at -> function.applyAsLong(at[0], at[1])).toArray(),
            table(found.assignment()));
      }
    }
  }

  @Property(tries = 60, seed = "1")
  void aFormulaIsWhatItsCircuitSays(
      @ForAll Level level,
      @ForAll @IntRange(max = 2) int kind,
      @ForAll @IntRange(min = 1, max = 12) int n,
      @ForAll @IntRange(min = -3, max = 2) int firstK,
      @ForAll @IntRange(min = 1, max = 8) int m,
      @ForAll long seed) {
    int range = kind == 0 ? n : kind == 1 ? 3 : 2;
    Subject subject =
        new Subject(
            List.of(Hole.Kind.XFORM, Hole.Kind.PART, Hole.Kind.COND).get(kind),
            range,
            n + kind,
            firstK,
            m,
            level);
    Random random = new Random(seed);
    try (SatSolver solver = new SatSolver(subject.circuit, Programs.ampleTime())) {
      for (int wish = 0; wish < 6; wish++) {
        long[] point = subject.points.get(random.nextInt(subject.points.size()));
        int literal = subject.spaces.at(subject.hole, point).is(random.nextInt(range));
        if (solver.check(List.of(literal)) instanceof SatSolver.Satisfied found) {
          solver.require(literal);
          long[] table = subject.table(found.assignment());
          for (int at = 0; at < table.length; at++) {
            int same = subject.spaces.at(subject.hole, subject.points.get(at)).is(table[at]);
            assertTrue(found.assignment().holds(same) && table[at] >= 0 && table[at] < range);
          }
        }
      }
    }
  }

  @Property(tries = 20, seed = "2")
  void transformsHoldEveryFan(@ForAll @IntRange(min = 2, max = 12) int n, @ForAll long seed) {
    Random random = new Random(seed);
    int m = 6;
    int group = any(Fan.divisors(n), random);
    int round = any(Fan.divisors(group), random);
    int factor = group / round * random.nextInt(round);
    int rate = random.nextInt(n);
    int constant = random.nextInt(n);
    int divisor = any(List.of(m, 1, -1, 2, -2, 3, -3), random);
    boolean wraps = random.nextBoolean();
    new Subject(Hole.Kind.XFORM, n, n, 0, m, Level.FULL)
        .assertHolds(
            (i, k) -> {
              long j = i % group;
              long offset = j / round + rate * k + k / divisor + constant;
              long turn = wraps ? Math.floorMod(offset, group / round) : offset;
              return i / group * group + Math.floorMod(factor * j + turn, group);
            });
  }

  @Property(tries = 15, seed = "3")
  void transformsHoldEveryMixedRadixMap(
      @ForAll @IntRange(min = 1, max = 6) int half, @ForAll long seed) {
    Random random = new Random(seed);
    int n = 2 * half;
    int m = any(List.of(4, 8, n), random);
    int common = BigInteger.valueOf(n).gcd(BigInteger.valueOf(m)).intValue();
    int g = any(List.of(common, n / common), random);
    int d = any(List.of(common, n / common), random);
    int e = any(List.of(common, m / common), random);
    int[] c = random.ints(10, 0, n).toArray();
    new Subject(Hole.Kind.XFORM, n, n, 0, m, Level.FULL)
        .assertHolds(
            (i, k) ->
                g * ((c[0] * i + c[1] * (i / d) + c[2] * k + c[3] * (k / e) + c[4]) % (n / g))
                    + (c[5] * i + c[6] * (i / d) + c[7] * k + c[8] * (k / e) + c[9]) % g);
  }

  @Property(tries = 20, seed = "4")
  void transformsHoldEveryXorMap(@ForAll long seed) {
    int[] columns = new Random(seed).ints(7, 0, 8).toArray();
    new Subject(Hole.Kind.XFORM, 8, 8, 0, 5, Level.FULL)
        .assertHolds(
            (i, k) -> {
              long bits = i | k << 3 | 1 << 6;
              long result = 0;
              for (int bit = 0; bit < columns.length; bit++) {
                result ^= (bits >> bit & 1) * columns[bit];
              }
              return result;
            });
  }

  @Property(tries = 40, seed = "5")
  void conditionsHoldComparisonsAndTestsOfBits(
      @ForAll @IntRange(max = 9) int form, @ForAll @IntRange(min = -8, max = 12) int c) {
    new Subject(Hole.Kind.COND, 0, 8, 0, 6, Level.FULL)
        .assertHolds(
            (i, k) ->
                switch (form) {
                      case 0 -> i - k <= c;
                      case 1 -> i + k >= c;
                      case 2 -> i == c;
                      case 3 -> k != c;
                      case 4 -> k - i == c;
                      case 5 -> (i >> (c & 3) & 1) != 0;
                      case 6 -> (i & k) == 0;
                      case 7 -> Long.bitCount(i & k) % 2 == 1;
                      case 8 -> Long.bitCount((i & c) ^ (k & c >> 1)) % 2 == 0;
                      default -> (i >> k & 1) != 0;
                    }
                    ? 1
                    : 0);
  }

  private static int any(List<Integer> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }
}
