package ladle.model;

/** Which form of a source was used, and where it came from: cache, mirror, upstream or Debian. */
public record UsedSource(String name, String fileName, Sha256 sha256, String origin) {}
