package swizzle.holes;

import java.util.List;
import swizzle.logic.Assignment;
import swizzle.logic.Word;

/** A family of functions, with circuit variables that pick one of them. */
public interface Space {
  /**
   * A property of a simpler formula. Of those that conflict, the one of highest rank is given up.
   */
  record Preference(int literal, int rank) {}

  /** The function's value at arguments that the hole reaches. */
  Word at(long[] arguments);

  Formula decode(Assignment assignment);

  List<Preference> preferences();
}
