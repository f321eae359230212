package swizzle.synth;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import swizzle.holes.Spaces;
import swizzle.ir.BinaryOp;
import swizzle.ir.Scalar;
import swizzle.logic.Circuit;
import swizzle.logic.Word;
import swizzle.logic.Words;
import swizzle.term.Term;

/** Turns terms into circuits over the holes' variables, for one concrete input. */
final class Encoder {
  /** A choice among no more than the bytes of a permute is cheap, and is never pinned. */
  private static final int FEW_OPTIONS = 8;

  private final Words words;
  private final Spaces spaces;
  private final ToLongFunction<Term.Input> inputs;

  /** Holds the terms with no data, which all inputs share; null in that encoder itself. */
  private final @Nullable Encoder blind;

  private final Map<Term, Word> encoded = new HashMap<>();
  private final List<Integer> pins = new ArrayList<>();
  private @Nullable Valuation routes;
  private double largest = Double.POSITIVE_INFINITY;
  private boolean guessed;

  Encoder(Words words, Spaces spaces) {
    this(words, spaces, input -> 0, null);
  }

  private Encoder(
      Words words, Spaces spaces, ToLongFunction<Term.Input> inputs, @Nullable Encoder blind) {
    this.words = words;
    this.spaces = spaces;
    this.inputs = inputs;
    this.blind = blind;
  }

  Encoder with(ToLongFunction<Term.Input> concrete) {
    return new Encoder(words, spaces, concrete, this);
  }

  /**
   * Leaves out the cases in which a partial sum is larger than this. The circuits are then much
   * smaller, and are only a guess.
   */
  Encoder within(double magnitude, ToLongFunction<Term.Input> concrete) {
    Encoder rough = with(concrete);
    rough.largest = magnitude;
    return rough;
  }

  /** Takes each shuffle and wide read to pick what it does in this candidate. */
  Encoder pinned(Valuation candidate, ToLongFunction<Term.Input> concrete) {
    Encoder pinned = with(concrete);
    pinned.routes = candidate;
    return pinned;
  }

  /** The condition under which the circuits so far are right. */
  int premise() {
    return words.circuit.and(pins);
  }

  boolean hasGuessed() {
    return guessed;
  }

  int holds(Term condition) {
    return Circuit.not(word(condition).is(0));
  }

  int agrees(Term term, long expected) {
    Word word = word(term);
    return term.type.isFloating()
        ? words.map(word, value -> Valuation.agrees(term.type, expected, value) ? 1 : 0).is(1)
        : word.is(expected);
  }

  Word word(Term term) {
    if (term instanceof Term.Const known) {
      return Word.constant(known.value);
    } else if (blind != null && !term.hasData()) {
      return blind.word(term);
    }
    Word word = encoded.get(term);
    if (word == null) {
      word = encode(term);
      encoded.put(term, word);
    }
    return word;
  }

  private Word encode(Term term) {
    if (term instanceof Term.Unknown unknown) {
      return spaces.at(unknown.hole, unknown.arguments);
    } else if (term instanceof Term.Op op) {
      return operation(op);
    } else if (term instanceof Term.Input input) {
      return Word.constant(inputs.applyAsLong(input));
    } else if (term instanceof Term.Ite ite) {
      int condition = holds(ite.condition);
      return condition <= Circuit.TRUE
          ? word(condition == Circuit.TRUE ? ite.whenTrue : ite.whenFalse)
          : words.pick(
              term.type, List.of(word(ite.whenTrue), word(ite.whenFalse)), at -> condition ^ at);
    } else if (term instanceof Term.Select select) {
      return selection(select);
    } else if (term instanceof Term.Latest latest) {
      return new Word.Cases(
          LongStream.range(-1, latest.stores.offsets.size()).toArray(),
          at -> isLast(latest, at - 1));
    } else if (term instanceof Term.Convert convert) {
      return words.convert(word(convert.operand), convert.operand.type, term.type);
    } else if (term instanceof Term.Slice slice) {
      return words.slice(word(slice.operand), slice.offset, term.type);
    } else if (term instanceof Term.Join join) {
      return joined(join);
    } else if (term instanceof Term.Call call) {
      return words.combine(
          word(call.arguments.get(0)),
          word(call.arguments.get(call.arguments.size() - 1)),
          (a, b) -> Valuation.call(call, a, b));
    }
    return Word.constant(0);
  }

  /** Holds where the index has this value, and for a store also where a later one hides it. */
  int mayPick(Term index, long value) {
    return index instanceof Term.Latest latest && value >= 0
        ? hits(latest, (int) value)
        : word(index).is(value);
  }

  private int hits(Term.Latest load, int store) {
    Term offset = load.stores.offsets.get(store);
    Word same =
        words.apply(BinaryOp.EQ, offset.type, word(offset), load.offset.type, word(load.offset));
    return words.circuit.and(holds(load.stores.guards.get(store)), same.is(1));
  }

  private int isLast(Term.Latest load, int store) {
    int unhidden = Circuit.TRUE;
    for (int later = load.stores.offsets.size() - 1; later > store; later--) {
      unhidden = words.circuit.and(unhidden, Circuit.not(hits(load, later)));
    }
    return store < 0 ? unhidden : words.circuit.and(unhidden, hits(load, store));
  }

  private Word operation(Term.Op op) {
    Word left = word(op.left);
    // Sparse inputs make most products zero, and then the other factor need not be built.
    if ((op.op == BinaryOp.AND || op.op == BinaryOp.MUL) && isZero(left)) {
      return left;
    }
    Word right = word(op.right);
    if (op.op == BinaryOp.ADD || op.op == BinaryOp.XOR || op.op == BinaryOp.OR) {
      if (isZero(left) || isZero(right)) {
        return isZero(left) ? right : left;
      }
    }
    Word result = words.apply(op.op, op.left.type, left, op.right.type, right);
    if ((op.op == BinaryOp.ADD || op.op == BinaryOp.SUB) && result instanceof Word.Cases all) {
      Word.Cases small = all.only(value -> !(Valuation.magnitude(op.type, value) > largest));
      guessed |= small.count() < all.count();
      return small;
    }
    return result;
  }

  private static boolean isZero(Word word) {
    return word instanceof Word.Cases cases && cases.count() == 1 && cases.value(0) == 0;
  }

  private Word selection(Term.Select select) {
    Word index = word(select.index);
    if (routes != null && select.options.terms.size() > FEW_OPTIONS) {
      long picked = routes.of(select.index);
      pins.add(index.is(picked));
      Term option = select.options.at(picked);
      return option == null ? Word.constant(0) : word(option);
    }
    List<Word> options = new ArrayList<>();
    List<Long> indices = new ArrayList<>();
    for (int at = 0; at < select.options.terms.size(); at++) {
      long value = select.options.indexAt(at);
      if (index.mayBe(value)) {
        options.add(word(select.options.terms.get(at)));
        indices.add(value);
      }
    }
    return options.isEmpty()
        ? Word.constant(0)
        : words.pick(select.type, options, at -> index.is(indices.get(at)));
  }

  private Word joined(Term.Join join) {
    Scalar whole = Scalar.unsignedOfSize(join.type.size());
    Scalar piece = Scalar.unsignedOfSize(join.parts.get(0).type.size());
    Word result = Word.constant(0);
    for (int at = 0; at < join.parts.size(); at++) {
      Word part = words.convert(words.slice(word(join.parts.get(at)), 0, piece), piece, whole);
      Word moved =
          words.apply(
              BinaryOp.SHL, whole, part, Scalar.INT, Word.constant((long) at * piece.bits()));
      result = words.apply(BinaryOp.OR, whole, result, whole, moved);
    }
    return words.slice(result, 0, join.type);
  }
}
