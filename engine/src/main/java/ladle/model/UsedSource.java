package ladle.model;

import org.jspecify.annotations.Nullable;

/**
 * Which form of a source was used, and where it came from: cache, mirror, upstream or Debian.
 *
 * @param fileName the recipe's name for the file
 * @param realName its name at the place that served it, such as Debian's; absent if not known
 */
public record UsedSource(
    String name,
    String fileName,
    Sha256 sha256,
    String origin,
    @Internal @Nullable String realName) {
  public UsedSource(String name, String fileName, Sha256 sha256, String origin) {
    this(name, fileName, sha256, origin, null);
  }

  /** The file's real name if that is known, else the recipe's. */
  @Internal
  public String knownAs() {
    return realName != null ? realName : fileName;
  }
}
