package ladle.authoring;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A package's name and version, as a file's or a folder's name gives them. Either may be empty. */
record NameAndVersion(String name, String version) {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)([-_.](orig|src|source))?(\\.(tar|t[gbx]z2?|gz|bz2|xz|zst|z|zip|whl|conda|jar|sh|py))*$");
  private static final String VERSION = "[vV]?(\\d\\w*\\.\\d.*|\\d+(?:[_-]\\d+)*[a-z]?)";

  /** As in v1.0, zlib-1.3.1, tcl8.6 and jpegsrc.v9f. */
  private static final List<String> FORMS =
      List.of(
          "()" + VERSION, "(.+?)[-_]" + VERSION, "([A-Za-z]+)(\\d+\\.\\d.*)", "(.+?)\\." + VERSION);

  static NameAndVersion of(String fileName) {
    String stem = EXTENSION.matcher(fileName).replaceFirst("");
    if (fileName.endsWith(".whl") || fileName.endsWith(".conda")) {
      stem =
          stem.replaceFirst(fileName.endsWith(".whl") ? "^([^-]+-[^-]+).*" : "(.*)-[^-]+$", "$1");
    }
    for (String form : FORMS) {
      Matcher parts = Pattern.compile(form).matcher(stem);
      if (parts.matches()) {
        return new NameAndVersion(
            parts.group(1),
            parts.group(2).replaceFirst("(?i)[-_.](linux|x86_64|amd64|aarch64|arm64).*", ""));
      }
    }
    return new NameAndVersion(stem, "");
  }

  /** This, with what it lacks taken from another. */
  NameAndVersion or(NameAndVersion other) {
    return new NameAndVersion(
        name.isEmpty() ? other.name : name, version.isEmpty() ? other.version : version);
  }
}
