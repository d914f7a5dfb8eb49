package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proof that an installation works. Checks run in an empty folder, in the environment that the
 * module gives plus the compilers, and may run again long after the sources are gone.
 */
public sealed interface Check {
  /**
   * One of the paths, relative to the prefix, is a file or a folder that is not empty. They may
   * hold wildcards, and lib/ stands for lib64/ too.
   */
  record Exists(List<Value> anyOf, boolean folder) implements Check {}

  /** Actions that must succeed. With {@code needs}, they are skipped where no such GPU is. */
  record Script(String name, @Nullable Gpus needs, List<Action> actions) implements Check {}

  /** Each file, relative to the prefix unless absolute, holds device code for every target. */
  record DeviceCode(List<Value> files, Gpus gpus) implements Check {}

  /** GPUs of one vendor: the listed targets (8.0, gfx908), or any when the list is empty. */
  record Gpus(GpuVendor vendor, List<String> targets) {}
}
