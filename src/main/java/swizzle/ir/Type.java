package swizzle.ir;

import java.util.List;

/** A C type. Typedefs, template parameters and enums are already resolved. */
public sealed interface Type permits Scalar, Type.Nothing, Type.Pointer, Type.Array, Type.Struct {
  Type VOID = Nothing.VOID;

  /** {@code sizeof}, in bytes. */
  int size();

  int alignment();

  /** The type {@code void}. */
  enum Nothing implements Type {
    VOID;

    @Override
    public int size() {
      return 1;
    }

    @Override
    public int alignment() {
      return 1;
    }
  }

  record Pointer(Type target, boolean toConst, boolean toVolatile) implements Type {
    @Override
    public int size() {
      return 8;
    }

    @Override
    public int alignment() {
      return 8;
    }
  }

  /** An array. The length is 0 only for {@code extern __shared__}, which an extent sizes. */
  record Array(Type element, int length) implements Type {
    @Override
    public int size() {
      return element.size() * length;
    }

    @Override
    public int alignment() {
      return element.alignment();
    }
  }

  /** A plain struct or union, or with {@code builtin} one of CUDA's own, as {@code float4} is. */
  record Struct(
      String name, List<Field> fields, int size, int alignment, boolean builtin, boolean union)
      implements Type {
    /** The fields that make up its value. A union's first field covers all of it. */
    public List<Field> parts() {
      return union ? fields.subList(0, 1) : fields;
    }
  }

  record Field(String name, Type type, int offset) {}
}
