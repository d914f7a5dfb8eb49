package ladle.binary.place;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import ladle.fetch.Urls;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;

/**
 * Where a binary cache keeps its files, by relative names. A reader sees each whole or not at all.
 */
@Internal
public interface Place {
  /** A folder, an http or https URL, or oci://HOST/NAME. */
  static Place of(String typed, Map<String, String> environment, Sharing sharing) {
    if (typed.matches("(?i)https?://.*")) {
      return new WebPlace(typed, environment);
    } else if (typed.matches("(?i)oci://.*")) {
      return new RegistryPlace(new Registry(typed, environment));
    } else if (!typed.startsWith("/")) {
      throw Failure.request(Urls.mask(typed) + " is no place for binaries")
          .withFix("name a folder, an http or https URL, or oci://HOST/NAME");
    }
    return new FolderPlace(Path.of(typed), sharing);
  }

  /** Comes before a push. */
  default void make() throws IOException {}

  /** Whether a file that it seemed to lack may only have been withheld. */
  default boolean hasForbidden() {
    return false;
  }

  /** Empty if there is no such file. */
  Optional<InputStream> open(String name) throws IOException;

  OptionalLong sizeOf(String name) throws IOException;

  /** Replaces a file of that name. */
  void put(String name, Path file) throws IOException;

  default Optional<byte[]> read(String name, int most) throws IOException {
    try (InputStream in = open(name).orElse(null)) {
      // One byte more than is allowed spoils whatever it was.
      return in == null ? Optional.empty() : Optional.of(in.readNBytes(most + 1));
    }
  }

  /** With no login. */
  @Override
  String toString();
}
