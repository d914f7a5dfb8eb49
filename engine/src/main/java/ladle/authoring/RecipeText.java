package ladle.authoring;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Sha256;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** A recipe's text in either syntax, and edits that leave all the rest of it as it is. */
final class RecipeText {
  private static final String LITERAL = "(['\"])((?:(?!\\1)[^\\\\\\r\\n]|\\\\.)*+)\\1";
  private static final Pattern DOWNLOAD =
      Pattern.compile("://|\\.(tar|t[gbx]z2?|zip|gz|bz2|xz|whl|jar|run|sh|deb|rpm|conda)\\b");
  private static final Pattern PATCH = Pattern.compile("\\.(patch|diff)\\b");
  private static final String DIGEST = "\\p{XDigit}{64}";

  private final boolean easyconfig;
  private String text;

  RecipeText(String text, boolean easyconfig) {
    this.text = text;
    this.easyconfig = easyconfig;
  }

  String text() {
    return text;
  }

  /** Also in URLs and archives' names, but for those that are {@code kept}. */
  void setVersion(String old, String version, Set<String> kept) {
    String before =
        easyconfig ? "(?m)^(version\\s*=\\s*" : "(?m)^(\\uFEFF?recipe\\b.*?,\\s*(?:version:\\s*)?";
    if (!replaceFirst(before + "['\"])" + Pattern.quote(old) + "(?=['\"])", version)) {
      replaceFirst("(=\\s*['\"])" + Pattern.quote(old) + "(?=['\"])", version);
    }
    String comment = easyconfig ? "#.*" : "//.*|(?s:/\\*.*?\\*/)";
    text =
        Pattern.compile(LITERAL + "(\\s*:)?|" + comment)
            .matcher(text)
            .replaceAll(
                found -> {
                  String literal = found.group(2);
                  boolean follows =
                      literal != null
                          && !(easyconfig && found.group(3) != null)
                          && !kept.contains(literal)
                          && DOWNLOAD.matcher(literal).find()
                          && !PATCH.matcher(literal).find();
                  return Matcher.quoteReplacement(
                      follows ? raised(found.group(), old, version) : found.group());
                });
  }

  private static String raised(String name, String old, String version) {
    return name.replaceAll(
        "(?<!\\d\\.?)" + Pattern.quote(old) + "(?!\\.?\\d)", Matcher.quoteReplacement(version));
  }

  void setToolchain(Toolchain toolchain) {
    if (easyconfig) {
      replaceFirst(
          "(?m)^(toolchain\\s*=\\s*)(?:\\{[^}]*}|\\w+)",
          toolchain.isSystem()
              ? "SYSTEM"
              : "{'name': '%s', 'version': '%s'}".formatted(toolchain.name(), toolchain.version()));
    } else if (!replaceFirst("(?m)^(toolchain[ (]+)['\"][^)\\r\\n]*['\"]", "'" + toolchain + "'")) {
      String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
      replaceFirst("(?m)^(\\uFEFF?recipe\\b.*)", lineEnd + "toolchain '" + toolchain + "'");
    }
  }

  /** False if the file does not write that version out beside the name. */
  boolean setDependency(String name, String old, String version) {
    return replaceFirst(
        "(\\(\\s*['\"]"
            + Pattern.quote(name)
            + "['\"]\\s*,\\s*['\"])"
            + Pattern.quote(old)
            + "(?=['\"])",
        version);
  }

  /** Renames a file where it is the key of its checksum. */
  void renameKey(String old, String name) {
    text =
        text.replaceAll(
            "(?<=['\"])" + Pattern.quote(old) + "(?=['\"]\\s*:)", Matcher.quoteReplacement(name));
  }

  /**
   * False if the text does not hold the old one. Without a {@code digest}, it is left with none.
   */
  boolean setChecksum(Sha256 old, @Nullable Sha256 digest) {
    return replaceChecksum(old.hex(), digest);
  }

  private boolean replaceChecksum(String hex, @Nullable Sha256 digest) {
    String before = text;
    String quoted = "(?i)(['\"])" + hex + "\\1";
    if (digest != null) {
      text = text.replaceAll(quoted, "$1" + digest.hex() + "$1");
    } else {
      text =
          text.replaceAll(",\\s*sha256:\\s*" + quoted, "")
              .replaceAll(quoted, easyconfig ? "None" : "null");
    }
    return !text.equals(before);
  }

  /**
   * Takes out the checksums that serve another platform or option, and so could not be renewed.
   * Returns how many.
   */
  int dropChecksumsBut(Set<String> current, String old, String version) {
    String keyed = easyconfig ? "['\"]([^'\"\\r\\n]*)['\"]\\s*:\\s*" : "()";
    int dropped = 0;
    for (MatchResult found :
        Pattern.compile(keyed + "['\"](" + DIGEST + ")['\"]").matcher(text).results().toList()) {
      String key = raised(found.group(1), old, version);
      boolean ofOldVersion =
          !easyconfig || (!key.equals(found.group(1)) && !PATCH.matcher(key).find());
      if (ofOldVersion && !current.contains(found.group(2).toLowerCase(Locale.ROOT))) {
        replaceChecksum(found.group(2), null);
        if (easyconfig) {
          renameKey(found.group(1), key);
        }
        dropped++;
      }
    }
    return dropped;
  }

  /** Keeps the pattern's first group, and puts the text in place of the rest. */
  private boolean replaceFirst(String pattern, String replacement) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    if (!matcher.find()) {
      return false;
    }
    text = matcher.replaceFirst("$1" + Matcher.quoteReplacement(replacement));
    return true;
  }
}
