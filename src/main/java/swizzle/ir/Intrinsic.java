package swizzle.ir;

/** Built-in functions. The front end converts the arguments to the types given here. */
public enum Intrinsic {
  /** {@code (unsigned mask, T value, int or unsigned operand[, int width])}, of type T. */
  SHFL,
  SHFL_UP,
  SHFL_DOWN,
  SHFL_XOR,
  /** With a predicate it also votes: {@code __syncthreads_count}, {@code _and} or {@code _or}. */
  SYNCTHREADS,
  /** {@code ([unsigned mask])}. */
  SYNCWARP,
  /** {@code (unsigned mask, bool predicate)}. */
  BALLOT,
  ANY,
  ALL,
  ACTIVEMASK,
  /** {@code (T *address, T value)}, of type T. */
  ATOMIC_ADD,
  ATOMIC_MIN,
  ATOMIC_MAX,
  ATOMIC_AND,
  ATOMIC_OR,
  ATOMIC_XOR,
  /** Operands and result of one type: also {@code fminf}, {@code fabsf}, {@code fmaf} and so on. */
  MIN,
  MAX,
  ABS,
  FMA,
  /** Two floating operands, as of {@code __fadd_rn}, which the compiler does not fuse. */
  ADD,
  SUB,
  MUL,
  DIV,
  /** A half or a bfloat16 as a float. */
  WIDEN,
  /** The half or bfloat16 nearest to a float. */
  NARROW,
  /** {@code (bool condition)}, which must hold. */
  ASSERT,
  /** {@code (const T *address)}, of type T, which may be a vector. */
  LDG,
  /** One unsigned operand of 32 or 64 bits. BREV has that type, and the others are int. */
  POPC,
  BREV,
  CLZ,
  FFS,
  /** Three unsigned operands. */
  BYTE_PERM,
  FUNNELSHIFT_L,
  FUNNELSHIFT_R,
  /** Two unsigned operands. */
  UMULHI,
  /** The operand's bits as another scalar of its size, such as {@code __float_as_int}. */
  BIT_CAST,
  /** A {@link MathFunction}, named by the call's spelling. Operands have the result's type. */
  MATH,
  /** A call with no effect on results and no operands kept, such as {@code __threadfence()}. */
  NO_EFFECT;

  public boolean isShuffle() {
    return this == SHFL || this == SHFL_UP || this == SHFL_DOWN || this == SHFL_XOR;
  }

  public boolean isAtomic() {
    return name().startsWith("ATOMIC_");
  }

  public boolean isMinOrMax() {
    return this == MIN || this == MAX;
  }
}
