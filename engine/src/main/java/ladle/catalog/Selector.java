package ladle.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.VersionRange;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The packages that a rule is about, whatever their toolchain.
 *
 * @param name in lower case; a star stands for any text
 * @param version empty for any
 */
@Internal
public record Selector(
    String written, String name, String version, List<VersionRange> ranges, List<Selector> except) {
  /** Reads NAME or NAME/VERSION. */
  public static Selector parse(String text, List<VersionRange> ranges, List<Selector> except) {
    String[] parts = text.strip().split("/", -1);
    if (parts.length > 2
        || Stream.of(parts).anyMatch(part -> part.isEmpty() || part.contains(" "))) {
      throw Failure.request("'" + text + "' names no package")
          .withFix("write 'NAME' or 'NAME/VERSION', each in its own quotes; * stands for any text");
    }
    return new Selector(
        text.strip(),
        parts[0].toLowerCase(Locale.ROOT),
        parts.length > 1 ? parts[1] : "",
        ranges,
        except);
  }

  public boolean isPattern() {
    return name.indexOf('*') >= 0;
  }

  public boolean needsVersion() {
    return !version.isEmpty()
        || !ranges.isEmpty()
        || except.stream().anyMatch(Selector::needsVersion);
  }

  public boolean matchesName(String other) {
    return isPattern()
        ? FilenameUtils.wildcardMatch(other, name, IOCase.INSENSITIVE)
        : name.equalsIgnoreCase(other);
  }

  /** {@code label} is a version, which a module's toolchain and suffix may follow. */
  public boolean matches(String otherName, String label) {
    return matches(otherName, label, label);
  }

  /** The same where the version is known apart from the whole {@code label} of its module. */
  boolean matches(String otherName, String own, String label) {
    if (!matchesName(otherName) || !(version.isEmpty() || hasVersion(own) || hasVersion(label))) {
      return false;
    }
    for (Selector spared : except) {
      if (spared.matches(otherName, own, label)) {
        return false;
      }
    }
    String bare = ranges.isEmpty() ? own : own.replaceFirst("-[A-Za-z][A-Za-z-]*-\\d.*", "");
    for (VersionRange range : ranges) {
      if (!bare.isEmpty() && range.contains(bare)) {
        return true;
      }
    }
    return ranges.isEmpty();
  }

  private boolean hasVersion(String label) {
    return version.indexOf('*') >= 0
        ? FilenameUtils.wildcardMatch(label, version, IOCase.INSENSITIVE)
        : label.equalsIgnoreCase(version)
            || (label.startsWith(version + "-")
                && !label.matches(Pattern.quote(version) + "-\\d.*"));
  }

  /** Whether it plainly shares a package with the other; ranges are tried at their ends. */
  boolean overlaps(Selector other) {
    List<String> versions = new ArrayList<>(List.of("0"));
    for (Selector each : List.of(this, other)) {
      versions.add(each.version);
      each.ranges.forEach(range -> versions.addAll(List.of(range.from(), range.to())));
    }
    return Stream.of(name, other.name)
        .anyMatch(
            shared ->
                versions.stream()
                    .anyMatch(
                        at -> !at.isEmpty() && matches(shared, at) && other.matches(shared, at)));
  }
}
