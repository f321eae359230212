package swizzle.exec;

import java.util.Arrays;
import java.util.List;
import swizzle.ir.Scalar;
import swizzle.ir.Type;
import swizzle.term.Bytes;
import swizzle.term.Origin;
import swizzle.term.Term;

/**
 * One variable or array, as cells of one size. A wider scalar spans several cells, and a narrower
 * access first splits them all, so that no access covers part of a cell.
 */
abstract sealed class Region permits RegisterRegion, MemoryRegion {
  final int id;
  final Origin origin;
  final Observer.Space space;
  final int alignment;
  int granule;

  Region(int id, Origin origin, Observer.Space space, int alignment) {
    this.id = id;
    this.origin = origin;
    this.space = space;
    this.alignment = alignment;
    this.granule = narrowest(origin.element());
  }

  /** The size in bytes. */
  abstract int size();

  abstract Term cell(int index, int thread);

  abstract void setCell(int index, int thread, Term value);

  /** Replaces each cell by {@code factor} cells of the type {@code piece}. */
  abstract void split(int factor, Scalar piece);

  /** A pointer is held as an integer of its size would be. */
  static Scalar scalarOf(Type type) {
    return type instanceof Scalar scalar ? scalar : Scalar.UNSIGNED_LONG;
  }

  static boolean isAggregate(Type type) {
    return type instanceof Type.Struct || type instanceof Type.Array;
  }

  /** The fields of a struct, or the elements of an array. */
  static List<Type.Field> members(Type type) {
    if (type instanceof Type.Array array) {
      Type.Field[] elements = new Type.Field[array.length()];
      Arrays.setAll(
          elements, at -> new Type.Field("", array.element(), at * array.element().size()));
      return Arrays.asList(elements);
    }
    return ((Type.Struct) type).fields();
  }

  static int narrowest(Type type) {
    if (type instanceof Type.Array array) {
      return narrowest(array.element());
    } else if (type instanceof Type.Struct struct) {
      int narrowest = Math.min(8, struct.alignment());
      for (Type.Field field : struct.fields()) {
        narrowest = Math.min(narrowest, narrowest(field.type()));
      }
      return narrowest;
    }
    return type.size();
  }

  final void admit(Type type) {
    int size = narrowest(type);
    if (size < granule) {
      split(granule / size, Scalar.unsignedOfSize(size));
      granule = size;
    }
  }

  final Term read(Type type, int offset, int thread) {
    if (isAggregate(type)) {
      List<Type.Field> members = members(type);
      Term[] terms = new Term[members.size()];
      for (int at = 0; at < terms.length; at++) {
        terms[at] = read(members.get(at).type(), offset + members.get(at).offset(), thread);
      }
      return new Term.Group(terms);
    }
    Scalar scalar = scalarOf(type);
    if (scalar.size() <= granule) {
      return Bytes.slice(cell(offset / granule, thread), offset % granule, scalar);
    }
    Term[] parts = new Term[scalar.size() / granule];
    for (int at = 0; at < parts.length; at++) {
      parts[at] = cell(offset / granule + at, thread);
    }
    return Bytes.join(parts, scalar);
  }

  /** The type must have been {@linkplain #admit admitted}. */
  final void write(Type type, int offset, int thread, Term value) {
    if (value instanceof Term.Group group) {
      List<Type.Field> members = members(type);
      for (int at = 0; at < members.size(); at++) {
        write(
            members.get(at).type(),
            offset + members.get(at).offset(),
            thread,
            group.members.get(at));
      }
    } else if (type.size() == granule) {
      setCell(offset / granule, thread, value);
    } else {
      for (int at = 0; at < type.size(); at += granule) {
        setCell(
            (offset + at) / granule,
            thread,
            Bytes.slice(value, at, Scalar.unsignedOfSize(granule)));
      }
    }
  }
}
