package swizzle.gpu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import swizzle.exec.Geometry;
import swizzle.exec.Reference;
import swizzle.exec.Snapshot;
import swizzle.ir.Kernel;
import swizzle.ir.Program;
import swizzle.ir.Scalar;
import swizzle.ir.Sizes;
import swizzle.ir.Type;
import swizzle.ir.Variable;
import swizzle.term.Origin;
import swizzle.term.Term;

/** One launch on random data, with the results that the interpreter expects of it. */
final class Trial {
  private static final int BASE_ROUNDINGS = 1024;
  private static final int INPUTS_PER_ROUNDING = 16;

  private final Kernel kernel;
  private final Sizes sizes;
  private final Snapshot expected;
  private final Map<String, BitSet> read = new HashMap<>();
  private boolean readsSingles;

  Trial(Program program, Reference reference, Sizes sizes) {
    this.kernel = program.kernel();
    this.sizes = sizes;
    this.expected = reference.evaluate(program, sizes, this::sample);
  }

  private long sample(Term.Input scalar) {
    readOf(scalar.origin).set(scalar.offset);
    readsSingles |= scalar.type == Scalar.FLOAT;
    return Samples.of(scalar);
  }

  private BitSet readOf(Origin origin) {
    return read.computeIfAbsent(origin.key(), unused -> new BitSet());
  }

  Sizes sizes() {
    return sizes;
  }

  /** The statements that the interpreter ran. */
  long work() {
    return expected.work();
  }

  long bytes() {
    return expected.arrays().stream().mapToLong(Snapshot.Array::bytes).sum();
  }

  /** Every {@code extern __shared__} array starts at the same address. */
  long sharedBytes() {
    long bytes = 0;
    for (var extent : kernel.extents().entrySet()) {
      if (extent.getKey().type() instanceof Type.Array array) {
        bytes =
            Math.max(bytes, Geometry.evaluate(extent.getValue(), sizes) * array.element().size());
      }
    }
    return bytes;
  }

  List<GuardedArray> arrays() {
    return expected.arrays().stream()
        .map(array -> new GuardedArray(array, readOf(array.origin())))
        .toList();
  }

  /** The error allowed in a float, as a share of its scale. Longer sums round more often. */
  double bound(List<GuardedArray> arrays) {
    long outputs = arrays.stream().mapToLong(GuardedArray::floatsWritten).sum();
    if (outputs == 0) {
      return 0;
    }
    long inputs = read.values().stream().mapToLong(BitSet::cardinality).sum();
    boolean single = readsSingles || expected.arrays().stream().anyMatch(Trial::holdsSingles);
    double unit = single ? Math.ulp(1f) : Math.ulp(1d);
    return unit * (BASE_ROUNDINGS + (double) inputs / (double) outputs / INPUTS_PER_ROUNDING);
  }

  private static boolean holdsSingles(Snapshot.Array array) {
    return array.origin().scalars(array.origin().element().size()).stream()
        .anyMatch(scalar -> scalar.type == Scalar.FLOAT);
  }

  /** Takes the address of each array's first element. */
  Device.Launch launch(List<Long> addresses) {
    List<byte[]> arguments = new ArrayList<>();
    for (Variable parameter : kernel.function().parameters()) {
      Type type = parameter.type();
      byte[] argument = new byte[type.size()];
      if (type instanceof Type.Pointer) {
        Samples.put(
            argument,
            0,
            Scalar.UNSIGNED_LONG,
            addresses.get(kernel.arrayParameters().indexOf(parameter)));
      } else if (type instanceof Scalar scalar && scalar.isInteger()) {
        Samples.put(argument, 0, scalar, sizes.get(parameter.name()));
      } else {
        argument =
            Samples.bytes(
                new Origin("#" + arguments.size(), parameter.name(), type, false), type.size());
      }
      arguments.add(argument);
    }
    List<Long> grid = Geometry.grid(kernel, sizes);
    return new Device.Launch(
        IntStream.range(0, 3)
            .mapToObj(axis -> axis < grid.size() ? grid.get(axis).intValue() : 1)
            .toList(),
        IntStream.range(0, 3).mapToObj(kernel::blockDim).toList(),
        (int) sharedBytes(),
        arguments);
  }
}
