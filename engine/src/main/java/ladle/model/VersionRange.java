package ladle.model;

/** Versions written as 1.8..<2, 4.., ..3.1 or 1.2. An end that is included takes in 3.1.x too. */
@Internal
public record VersionRange(String from, String to, boolean includesEnd) {
  public static VersionRange parse(String text) {
    String[] ends = text.strip().split("\\s*\\.\\.<?\\s*", -1);
    if (ends.length > 2 || !String.join("", ends).matches("\\w[\\w.+~-]*")) {
      throw Failure.request("'" + text + "' is not a range of versions")
          .withFix("write it like '1.8..<2', '4..', '..3.1' or '1.2'");
    }
    return new VersionRange(ends[0], ends[ends.length - 1], !text.contains("<"));
  }

  public boolean contains(String version) {
    if (!from.isEmpty() && !Versions.isAtLeast(version, from)) {
      return false;
    }
    return to.isEmpty()
        || !Versions.isAtLeast(version, to)
        || (includesEnd && (Versions.isAtLeast(to, version) || version.startsWith(to + ".")));
  }
}
