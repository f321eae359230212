package swizzle.front;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import swizzle.ir.Expr;
import swizzle.ir.Function;
import swizzle.ir.Intrinsic;
import swizzle.ir.Rewriter;
import swizzle.ir.Type;
import swizzle.ir.Variable.Qualifier;
import swizzle.ir.Variable.Storage;

/** Tells whether evaluating something can change anything, or depends on other threads. */
final class Effects {
  private Effects() {}

  static boolean of(Expr root, Functions functions) {
    List<Expr> nodes = new ArrayList<>();
    Rewriter.forEachExpression(root, nodes::add);
    for (Expr node : nodes) {
      if (target(node) != null || isEffectfulCall(node, functions)) {
        return true;
      }
    }
    return false;
  }

  /** As {@link #of(Expr, Functions)}, and takes every call to have effects. */
  static boolean mayHave(Expr root) {
    List<Expr> nodes = new ArrayList<>();
    Rewriter.forEachExpression(root, nodes::add);
    return nodes.stream()
        .anyMatch(
            node ->
                target(node) != null
                    || node instanceof Expr.Call
                    || node instanceof Expr.IntrinsicCall);
  }

  /** Whether a call has effects: changes to the function's own locals are none. */
  static boolean of(Function function, Functions functions) {
    List<Expr> nodes = new ArrayList<>();
    Rewriter.forEachExpression(function.body(), nodes::add);
    for (Expr node : nodes) {
      Expr target = target(node);
      if ((target != null && !isLocal(target)) || isEffectfulCall(node, functions)) {
        return true;
      }
    }
    return false;
  }

  /** The place that this node itself changes, if any. */
  static @Nullable Expr target(Expr expr) {
    if (expr instanceof Expr.Assign assign) {
      return assign.target();
    } else if (expr instanceof Expr.Update update) {
      return update.target();
    }
    return expr instanceof Expr.Step step ? step.target() : null;
  }

  private static boolean isLocal(Expr place) {
    Expr base = Conversions.base(place);
    if (base != null) {
      return !(base.type() instanceof Type.Pointer) && isLocal(base);
    }
    return place instanceof Expr.Name name
        && name.variable().storage() == Storage.THREAD
        && !name.variable().is(Qualifier.REFERENCE);
  }

  private static boolean isEffectfulCall(Expr expr, Functions functions) {
    if (expr instanceof Expr.IntrinsicCall call) {
      return isParallel(call.intrinsic()) || call.intrinsic().name().startsWith("ATOMIC_");
    }
    return expr instanceof Expr.Call call && functions.hasEffects(call.function());
  }

  /** Whether it involves the other threads of the warp or the block. */
  static boolean isParallel(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case SYNCTHREADS, SYNCWARP, BALLOT, ANY, ALL, ACTIVEMASK -> true;
      default -> intrinsic.isShuffle();
    };
  }
}
