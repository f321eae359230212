package swizzle.front;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import swizzle.ir.Scalar;
import swizzle.ir.Type;

/** The type names of {@code <cstdint>} and of CUDA's headers. */
final class BuiltinTypes {
  private static final Map<String, Type> TYPES = new HashMap<>();

  static {
    family("char", Scalar.SIGNED_CHAR, "int8_t");
    family("uchar", Scalar.UNSIGNED_CHAR, "uint8_t u_char __nv_fp8_storage_t");
    family("short", Scalar.SHORT, "int16_t");
    family("ushort", Scalar.UNSIGNED_SHORT, "uint16_t ushort __nv_fp8x2_storage_t");
    family("int", Scalar.INT, "int32_t");
    family("uint", Scalar.UNSIGNED, "uint32_t uint __nv_fp8x4_storage_t");
    family("long", Scalar.LONG, "int64_t ptrdiff_t intptr_t ssize_t");
    family("ulong", Scalar.UNSIGNED_LONG, "uint64_t size_t uintptr_t ulong");
    vectors("longlong", Scalar.LONG_LONG);
    vectors("ulonglong", Scalar.UNSIGNED_LONG_LONG);
    vectors("float", Scalar.FLOAT);
    vectors("double", Scalar.DOUBLE);
    name(Scalar.HALF, "half __half");
    name(Scalar.BFLOAT16, "nv_bfloat16 __nv_bfloat16");
    name(Scalar.FP8_E4M3, "__nv_fp8_e4m3");
    name(Scalar.FP8_E5M2, "__nv_fp8_e5m2");
    name(vector("__half2", Scalar.HALF, 2), "half2 __half2");
    name(vector("__nv_bfloat162", Scalar.BFLOAT16, 2), "nv_bfloat162 __nv_bfloat162");
  }

  private BuiltinTypes() {}

  static @Nullable Type named(String name) {
    return TYPES.get(name);
  }

  static Set<String> names() {
    return TYPES.keySet();
  }

  private static void family(String prefix, Scalar element, String aliases) {
    vectors(prefix, element);
    name(element, aliases);
  }

  private static void name(Type type, String names) {
    for (String name : names.split(" ", -1)) {
      TYPES.put(name, type);
    }
  }

  private static void vectors(String prefix, Scalar element) {
    for (int count = 1; count <= 4; count++) {
      Type.Struct vector = vector(prefix.concat(String.valueOf(count)), element, count);
      TYPES.put(vector.name(), vector);
    }
  }

  private static Type.Struct vector(String name, Scalar element, int count) {
    List<Type.Field> fields = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      fields.add(new Type.Field("xyzw".substring(at, at + 1), element, at * element.size()));
    }
    int size = count * element.size();
    int alignment = count == 3 ? element.size() : Math.min(16, size);
    return new Type.Struct(name, List.copyOf(fields), size, alignment, true, false);
  }
}
