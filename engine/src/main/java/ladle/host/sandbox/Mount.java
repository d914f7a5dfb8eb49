package ladle.host.sandbox;

import java.nio.file.Path;
import ladle.model.Internal;

/** Shows the host's {@code source} at {@code target}. Neither has a link in it. */
@Internal
public record Mount(Path source, Path target, boolean writable) {
  /** Leaves a path where it is, and says only whether it may be written. */
  public static Mount of(Path place, boolean writable) {
    return new Mount(place, place, writable);
  }

  public boolean isInPlace() {
    return source.equals(target);
  }

  /** Where the host has what is seen at or below the target. */
  public Path onDisk(Path seen) {
    return isInPlace() ? seen : source.resolve(target.relativize(seen));
  }
}
