package ladle.fetch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ladle.model.Download;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Source;
import org.jspecify.annotations.Nullable;

/**
 * A source, and what it is wanted for.
 *
 * @param version the package's, if this is its first source; else empty
 * @param recipeFile empty if not known
 * @param group the only one that may read it
 */
record Wanted(
    String packageName, String version, String recipeFile, Source source, @Nullable String group) {
  static Wanted of(Recipe recipe, Source source) {
    boolean main =
        !source.bundled()
            && !recipe.sources().isEmpty()
            && recipe.sources().get(0).name().equals(source.name());
    return new Wanted(
        recipe.name(), main ? recipe.version() : "", recipe.file(), source, recipe.ruled().group());
  }

  static Wanted of(String packageName, Source source) {
    return new Wanted(packageName, "", "", source, null);
  }

  Wanted only(Download form) {
    return only(List.of(form));
  }

  Wanted only(List<Download> forms) {
    Source fewer =
        new Source(source.name(), forms, source.into(), source.unpack(), source.bundled());
    return new Wanted(packageName, version, recipeFile, fewer, group);
  }

  /** The form that the recipe names first, which is upstream's. */
  Download first() {
    return source.downloads().get(0);
  }

  boolean isMain() {
    return !version.isEmpty();
  }

  boolean isEasyconfig() {
    return RecipeFiles.isEasyconfig(recipeFile);
  }

  /** Where an EasyBuild source path may keep the file, as {@code letter/Name/FILE}. */
  List<String> pathsByLetter(Download download) {
    char first = packageName.toLowerCase(Locale.ROOT).charAt(0);
    // For a name that starts with a digit, EasyBuild uses both.
    Set<Character> letters =
        new LinkedHashSet<>(List.of(first, Character.isLetter(first) ? first : '0'));
    List<String> paths = new ArrayList<>();
    for (char letter : letters) {
      String folder = letter + "/" + packageName + "/";
      if (download.keptAt() != null) {
        paths.add(Path.of(folder + download.keptAt()).normalize().toString());
      }
      if (source.bundled()) {
        paths.add(folder + "extensions/" + download.fileName());
      }
      paths.add(folder + download.fileName());
    }
    paths.removeIf(path -> path.startsWith("../"));
    return paths;
  }
}
