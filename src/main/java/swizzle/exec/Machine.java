package swizzle.exec;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import swizzle.diag.Deadline;
import swizzle.diag.Span;
import swizzle.ir.Expr;
import swizzle.ir.Function;
import swizzle.ir.Program;
import swizzle.ir.Scalar;
import swizzle.ir.Sizes;
import swizzle.ir.Stmt;
import swizzle.ir.Type;
import swizzle.ir.Variable;
import swizzle.term.Origin;
import swizzle.term.Term;
import swizzle.term.Terms;

/** The state of one launch of a kernel, or of one call of a spec. */
final class Machine {
  private static final int PARAMETER_ALIGNMENT = 256;

  /**
   * How a run differs from the plain symbolic one.
   *
   * @param findsOverflow off for concrete inputs, where data that wraps looks like an index
   * @param contents gives each input scalar's value
   */
  record Mode(
      Observer observer,
      boolean tracing,
      boolean findsRaces,
      boolean findsOverflow,
      UnaryOperator<Term> contents) {
    static Mode symbolic(Observer observer, boolean tracing, boolean findsRaces) {
      return new Mode(observer, tracing, findsRaces, true, UnaryOperator.identity());
    }

    static Mode concrete(
        ToLongFunction<Term.Input> inputs, boolean findsRaces, boolean findsOverflow) {
      return new Mode(
          Observer.NONE,
          false,
          findsRaces,
          findsOverflow,
          scalar ->
              Terms.constant(
                  scalar.type, scalar.type.wrap(inputs.applyAsLong((Term.Input) scalar))));
    }
  }

  final Program program;
  final Observer observer;
  final Budget budget;
  final Hazards hazards;
  final HoleCalls holes = new HoleCalls();
  final Memory memory;
  final Variables variables;
  final Collectives collectives;

  /** The function's array parameters, in order. */
  final List<MemoryRegion> arrays = new ArrayList<>();

  boolean truncated;

  /** Statements that all threads of all blocks have run. */
  long work;

  private final Mode mode;
  private final Deadline deadline;
  private final Map<Variable, Long> lengths;
  private final @Nullable Races races;
  private final Threads everyone;
  private final Map<Expr.Geometry, Value[]> coordinates = new EnumMap<>(Expr.Geometry.class);
  private final IdentityHashMap<Expr, Variable> temporaries = new IdentityHashMap<>();
  private int statements;

  Machine(
      Program program,
      List<Integer> block,
      Map<Variable, Long> lengths,
      Mode mode,
      Deadline deadline) {
    int blockSize = block.stream().reduce(1, (a, b) -> a * b);
    this.program = program;
    this.mode = mode;
    this.deadline = deadline;
    this.lengths = lengths;
    this.observer = mode.observer();
    this.budget = new Budget(blockSize);
    this.hazards = new Hazards(mode.findsOverflow(), budget);
    this.races = mode.findsRaces() ? new Races(hazards, budget, blockSize) : null;
    this.memory = new Memory(hazards, races, observer, mode.tracing());
    this.variables = new Variables(memory, blockSize, lengths);
    this.collectives = new Collectives(hazards, races, observer, mode.tracing(), blockSize);
    this.everyone = Threads.all(blockSize);
    for (int axis = 0, pitch = 1; axis < 3; axis++) {
      int extent = axis < block.size() ? block.get(axis) : 1;
      int divisor = pitch;
      set(Expr.Geometry.BLOCK_DIM, axis, extent);
      set(Expr.Geometry.THREAD_IDX, axis, 0);
      if (extent > 1) {
        axes(Expr.Geometry.THREAD_IDX)[axis] =
            everyone.each(thread -> Terms.constant(Scalar.UNSIGNED, thread / divisor % extent));
      }
      pitch *= extent;
    }
  }

  /** Runs every block of the grid, one after another. */
  void launch(Function function, Sizes sizes, List<Long> grid) {
    launch(function, sizes, grid, null);
  }

  /** Runs only the {@code chosen} blocks, if any are given, and then on sparse arrays. */
  void launch(Function function, Sizes sizes, List<Long> grid, @Nullable List<Long> chosen) {
    Interpreter interpreter = new Interpreter(this);
    long blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
      long extent = axis < grid.size() ? Math.max(0, grid.get(axis)) : 1;
      set(Expr.Geometry.GRID_DIM, axis, extent);
      set(Expr.Geometry.BLOCK_IDX, axis, 0);
      blocks *= extent;
    }
    List<Value> arguments = arguments(function, sizes);
    for (Stmt.Declare global : program.globals()) {
      declareGlobal(global, interpreter);
    }
    if (chosen != null) {
      arrays.forEach(array -> array.sparse = new TreeMap<>());
      blocks = chosen.size();
    }
    for (long turn = 0; turn < blocks; turn++) {
      List<Integer> block = new ArrayList<>();
      long rest = chosen == null ? turn : chosen.get((int) turn);
      for (long extent : grid) {
        set(Expr.Geometry.BLOCK_IDX, block.size(), rest % extent);
        block.add((int) (rest % extent));
        rest /= extent;
      }
      startBlock(sizes, List.copyOf(block));
      interpreter.start(function, arguments, everyone);
    }
  }

  private void startBlock(Sizes sizes, List<Integer> block) {
    budget.startBlock(sizes);
    hazards.enter(block);
    variables.startBlock();
    collectives.startBlock();
    if (races != null) {
      races.startBlock();
    }
    observer.blockStarted(sizes, block);
  }

  private void declareGlobal(Stmt.Declare global, Interpreter interpreter) {
    Variable variable = global.variable();
    if (global.initialiser() != null) {
      interpreter.declare(global, everyone);
    } else if (variable.storage() == Variable.Storage.CONSTANT) {
      Origin origin = new Origin(variable.name(), variable.name(), variable.type(), false);
      MemoryRegion table =
          memory.add(
              id ->
                  new MemoryRegion(
                      id,
                      origin,
                      Observer.Space.CONSTANT,
                      variable.type().size(),
                      variable.alignment(),
                      true,
                      mode.contents()));
      variables.alias(variable, new Value.Uniform(Pointers.start(table.id)));
    }
  }

  /** Names come from the kernel, by position, so that the spec may choose its own. */
  private List<Value> arguments(Function function, Sizes sizes) {
    List<Value> arguments = new ArrayList<>();
    for (Variable own : function.parameters()) {
      Variable named = program.kernel().function().parameters().get(arguments.size());
      String key = "#" + arguments.size();
      Term argument;
      if (own.type() instanceof Type.Pointer pointer) {
        Origin origin = new Origin(key.intern(), named.name(), elementOf(pointer), true);
        Long length = lengths.get(own);
        int size = length == null ? -1 : (int) (length * origin.element().size());
        MemoryRegion array =
            memory.add(
                id ->
                    new MemoryRegion(
                        id,
                        origin,
                        Observer.Space.GLOBAL,
                        size,
                        PARAMETER_ALIGNMENT,
                        pointer.toConst(),
                        mode.contents()));
        arrays.add(array);
        argument = Pointers.start(array.id);
      } else if (own.type() instanceof Scalar scalar && scalar.isInteger()) {
        argument = Terms.constant(scalar, scalar.wrap(sizes.get(named.name())));
      } else {
        Origin origin = new Origin(key.intern(), named.name(), own.type(), false);
        argument = mode.contents().apply(origin.covering(0));
      }
      arguments.add(new Value.Uniform(argument));
    }
    return arguments;
  }

  static Type elementOf(Type.Pointer pointer) {
    return pointer.target() == Type.VOID ? Scalar.UNSIGNED_CHAR : pointer.target();
  }

  private void set(Expr.Geometry geometry, int axis, long value) {
    axes(geometry)[axis] = new Value.Uniform(Terms.constant(Scalar.UNSIGNED, value));
  }

  private Value[] axes(Expr.Geometry geometry) {
    return coordinates.computeIfAbsent(geometry, unused -> new Value[3]);
  }

  Value coordinate(Expr.Geometry geometry, int axis) {
    return axes(geometry)[axis];
  }

  /** The variable that holds a value which needs an address. */
  Variable temporaryFor(Expr value, String name, Type type) {
    return temporaries.computeIfAbsent(value, unused -> Variable.local(name, type, value.span()));
  }

  void count(Threads threads, Span span) {
    work += threads.ids.length;
    budget.statement(threads, span);
    if (++statements % 1024 == 0) {
      deadline.check();
    }
  }
}
