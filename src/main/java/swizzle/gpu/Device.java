package swizzle.gpu;

import java.util.List;

/**
 * One GPU, used from the thread that opened it. Addresses and handles are the driver's. A call that
 * the device cannot serve throws {@link UnavailableException}.
 */
interface Device extends AutoCloseable {
  /** A launch was refused, or a kernel trapped. */
  final class KernelFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    KernelFault(String message) {
      super(message);
    }
  }

  /** A loaded cubin. Its symbols go by their mangled names. */
  interface Code extends AutoCloseable {
    long addressOf(String variable);

    /** Queues a launch, and does not wait for it. */
    void launch(String kernel, Launch launch);

    @Override
    void close();
  }

  /**
   * The shape and arguments of a launch.
   *
   * @param grid three extents
   * @param block three extents
   * @param arguments each parameter's bytes
   */
  record Launch(List<Integer> grid, List<Integer> block, int sharedBytes, List<byte[]> arguments) {}

  String name();

  default String description() {
    return name() + " (" + architecture() + ")";
  }

  /** As nvcc names it, such as {@code sm_90}. */
  String architecture();

  /** The size of the L2 cache. */
  long cacheBytes();

  long freeBytes();

  Code load(byte[] cubin);

  /** The address of new memory, aligned to 256 bytes. */
  long allocate(long bytes);

  void free(long address);

  void write(long address, byte[] bytes);

  byte[] read(long address, int bytes);

  /** Queues a copy within the device. */
  void copy(long to, long from, long bytes);

  /** Waits for all queued work. */
  void synchronize();

  /** The device's own time for what {@code work} queues, between two CUDA events. */
  double milliseconds(Runnable work);

  @Override
  void close();
}
