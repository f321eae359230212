package swizzle.gpu;

import java.util.List;
import swizzle.diag.Diagnostic;

/** A GPU or nvcc was needed and is not there, or cannot be used. Never a verdict on the kernel. */
public final class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public enum Missing {
    GPU,
    NVCC
  }

  private final transient List<Missing> missing;

  UnavailableException(String message, Missing... missing) {
    super(message);
    this.missing = List.of(missing);
  }

  public List<Missing> missing() {
    return missing;
  }

  public Diagnostic diagnostic() {
    return Diagnostic.error(null, String.valueOf(getMessage()));
  }
}
