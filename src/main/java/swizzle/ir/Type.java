package swizzle.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A C type. Typedefs, template parameters and enums are already resolved. */
public sealed interface Type permits Scalar, Type.Nothing, Type.Pointer, Type.Array, Type.Struct {
  Type VOID = Nothing.VOID;

  /** {@code sizeof}, in bytes. */
  int size();

  int alignment();

  boolean isInteger();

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

    @Override
    public boolean isInteger() {
      return false;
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

    @Override
    public boolean isInteger() {
      return false;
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

    @Override
    public boolean isInteger() {
      return false;
    }
  }

  /** A plain struct or union, or with {@code builtin} one of CUDA's own, as {@code float4} is. */
  record Struct(
      String name, List<Field> fields, int size, int alignment, boolean builtin, boolean union)
      implements Type {
    @Override
    public boolean isInteger() {
      return false;
    }

    /** The fields that make up its value. A union's first field covers all of it. */
    public List<Field> parts() {
      return union ? fields.subList(0, 1) : fields;
    }

    /** CUDA's vector of one to four elements, such as {@code float4}, or null if it has none. */
    public static @Nullable Struct vector(Scalar element, int count) {
      String stem =
          switch (element) {
            case SIGNED_CHAR -> "char";
            case UNSIGNED_CHAR -> "uchar";
            case UNSIGNED_SHORT -> "ushort";
            case UNSIGNED -> "uint";
            case UNSIGNED_LONG -> "ulong";
            case LONG_LONG -> "longlong";
            case UNSIGNED_LONG_LONG -> "ulonglong";
            case SHORT, INT, LONG, FLOAT, DOUBLE -> element.spelling();
            default -> null;
          };
      return stem == null || count > 4
          ? null
          : vector(stem.concat(String.valueOf(count)), element, count);
    }

    public static Struct vector(String name, Scalar element, int count) {
      List<Field> fields = new ArrayList<>();
      for (int at = 0; at < count; at++) {
        fields.add(new Field("xyzw".substring(at, at + 1), element, at * element.size()));
      }
      int size = count * element.size();
      int alignment = count == 3 ? element.size() : Math.min(16, size);
      return new Struct(name, List.copyOf(fields), size, alignment, true, false);
    }
  }

  record Field(String name, Type type, int offset) {}
}
