package ladle.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import ladle.model.Failure;

/** Guesses what a Python project is imported as. */
final class PythonModules {
  private static final Pattern MODULE =
      Pattern.compile("(?:src/|lib/|python/)?([A-Za-z]\\w*)(?:/__init__)?\\.py");
  private static final Pattern NOT_INSTALLED =
      Pattern.compile(
          "setup.*|(conf)?test.*|docs?|examples?|bench.*|tools|scripts|noxfile|versioneer");

  private PythonModules() {}

  /** {@code folder} holds the project's source, or only its wheel. */
  static String mainIn(Path folder, String project) {
    String usual = project.replaceAll("\\W", "_").toLowerCase(Locale.ROOT);
    return filesIn(folder).stream()
        .sorted()
        .map(MODULE::matcher)
        .filter(Matcher::matches)
        .filter(
            found ->
                !NOT_INSTALLED.matcher(found.group(1)).matches() || found.group(1).equals(usual))
        .min(
            Comparator.comparing((Matcher found) -> !found.group(1).equalsIgnoreCase(usual))
                .thenComparing(found -> !found.group().endsWith("/__init__.py")))
        .map(found -> found.group(1))
        .orElse(usual);
  }

  private static List<String> filesIn(Path folder) {
    try (Stream<Path> walk = Files.walk(folder, 3)) {
      List<String> names = walk.skip(1).map(file -> folder.relativize(file).toString()).toList();
      if (names.size() == 1 && names.get(0).endsWith(".whl")) {
        try (ZipFile wheel = new ZipFile(folder.resolve(names.get(0)).toFile())) {
          return wheel.stream().map(ZipEntry::getName).toList();
        }
      }
      return names;
    } catch (IOException e) {
      throw Failure.io("look for Python modules in " + folder, e);
    }
  }
}
