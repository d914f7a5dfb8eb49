package ladle.catalog;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import ladle.model.RecipeFiles;
import ladle.model.TextFiles;
import org.jspecify.annotations.Nullable;

/**
 * What a recipe's file says of itself without being evaluated: the literal arguments of its {@code
 * recipe} and {@code about} lines, or else what its name tells. The latter line may be in its first
 * include.
 *
 * @param description absent when only evaluation can tell
 */
record Heading(
    String name,
    String version,
    @Nullable String description,
    Path file,
    boolean mentionsExtensions) {
  private static final Pattern RECIPE =
      Pattern.compile(
          "recipe[ \\t(]+(?:name:\\s*)?['\"]([^'\"$]+)['\"]\\s*,\\s*(?:version:\\s*)?"
              + "['\"]([^'\"$]+)['\"]\\s*(?![\\s+])");
  private static final Pattern ABOUT =
      Pattern.compile("about[ \\t(]+(?:'([^'\\\\\\n]+)'|\"([^\"$\\\\\\n]+)\")\\s*(?![\\s+.])");

  private static final Pattern INCLUDE =
      Pattern.compile("include[ \\t(]+'([\\w-]+)'\\s*(?![\\s+.])");

  /** Absent for a file that is no recipe, such as an include. */
  static Optional<Heading> of(Path file) {
    String fileName = file.getFileName().toString();
    if (RecipeFiles.isEasyconfig(fileName)) {
      return fromFileName(file);
    }
    String text;
    try {
      text = TextFiles.read(file, Reading.MOST_BYTES);
    } catch (Failure unreadable) {
      // Listed all the same, so that asking for it gives the reason.
      return fromFileName(file);
    }
    Matcher recipe = lineMatching(text, "recipe", RECIPE);
    if (recipe == null) {
      return fromFileName(file);
    }
    Matcher about =
        lineMatching(text.contains("about") ? text : included(file, text), "about", ABOUT);
    String description = text.contains("about") || text.contains("include") ? null : "";
    if (about != null) {
      description = about.group(about.group(1) != null ? 1 : 2);
    }
    return Optional.of(
        new Heading(
            recipe.group(1), recipe.group(2), description, file, text.contains("extension")));
  }

  /** The text that a recipe shares with its other versions, if that lies beside it. */
  private static String included(Path file, String text) {
    Matcher include = lineMatching(text, "include", INCLUDE);
    try {
      return include == null
          ? ""
          : TextFiles.read(
              file.resolveSibling(include.group(1) + RecipeFiles.GROOVY), Reading.MOST_BYTES);
    } catch (Failure elsewhere) {
      return "";
    }
  }

  boolean isEasyconfig() {
    return RecipeFiles.isEasyconfig(file.toString());
  }

  boolean isHidden() {
    return version.startsWith(".");
  }

  private static @Nullable Matcher lineMatching(String text, String word, Pattern pattern) {
    for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      if (at == 0 || text.charAt(at - 1) == '\n') {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (matcher.lookingAt()) {
          return matcher;
        }
      }
    }
    return null;
  }

  private static Optional<Heading> fromFileName(Path file) {
    String stem = RecipeFiles.stem(file.getFileName().toString());
    String folder = String.valueOf(file.resolveSibling(".").normalize().getFileName());
    int dash = versionDash(stem);
    boolean inOwnFolder = stem.regionMatches(true, 0, folder + "-", 0, folder.length() + 1);
    // In NAME/, a .eb file's version may start with a letter, and any name may hold "-2".
    if (inOwnFolder
        && (RecipeFiles.isEasyconfig(file.toString()) || (dash >= 0 && dash < folder.length()))) {
      dash = folder.length();
    }
    return dash < 0
        ? Optional.empty()
        : Optional.of(
            new Heading(stem.substring(0, dash), stem.substring(dash + 1), null, file, false));
  }

  /** The first dash that a digit follows, or the dot and digit of a hidden version; else -1. */
  static int versionDash(String stem) {
    for (int at = stem.indexOf('-', 1); at > 0; at = stem.indexOf('-', at + 1)) {
      int first = at + (stem.startsWith(".", at + 1) ? 2 : 1);
      if (first < stem.length() && Character.isDigit(stem.charAt(first))) {
        return at;
      }
    }
    return -1;
  }
}
