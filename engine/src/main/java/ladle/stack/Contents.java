package ladle.stack;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Internal;
import ladle.model.Recipe;
import ladle.model.Source;

/** The other packages inside an installation: extensions, components and bundled crates. */
@Internal
public final class Contents {
  /** The {@code version} is empty if nothing tells it. */
  @Internal
  public record Part(String name, String version, boolean isExtension, List<Source> sources) {
    /** By NAME or NAME/VERSION, spelled in any of the ways that package indexes take as one. */
    public boolean isCalled(String word) {
      return plain(word).equals(plain(name))
          || (word.endsWith("/" + version) && plain(word).equals(plain(name + "/" + version)));
    }

    @Override
    public String toString() {
      return version.isEmpty() ? name : name + "/" + version;
    }
  }

  private static final Pattern ARCHIVE =
      Pattern.compile(
          "(?:.*/)?(.+?)[-_]v?(\\d+\\.\\d.*?|\\d+)(?:\\.orig)?\\.(?:tar(?:\\.\\w+)?|t[gbx]z2?|zip|crate|gem)");

  private Contents() {}

  public static List<Part> of(Recipe recipe) {
    List<Part> parts = new ArrayList<>();
    Map<String, Part> byName = new HashMap<>();
    for (String extension : recipe.moduleSpec().extensions()) {
      int slash = extension.lastIndexOf('/');
      String name = slash < 0 ? extension : extension.substring(0, slash);
      Part part =
          new Part(name, slash < 0 ? "" : extension.substring(slash + 1), true, new ArrayList<>());
      parts.add(part);
      byName.putIfAbsent(plain(name), part);
    }
    for (Source source : recipe.sources()) {
      Part extension = byName.get(plain(source.name()));
      if (extension != null && (source.bundled() || source.into().startsWith("extensions/"))) {
        extension.sources().add(source);
      } else if (source.bundled() || isCrate(source)) {
        Matcher file = ARCHIVE.matcher(source.downloads().get(0).fileName());
        boolean tells = file.matches();
        parts.add(
            new Part(
                tells && isCrate(source) ? file.group(1) : source.name(),
                tells ? file.group(2) : "",
                false,
                List.of(source)));
      }
    }
    return parts;
  }

  public static boolean isCrate(Source source) {
    return source.downloads().get(0).urls().stream()
        .anyMatch(url -> url.contains("/crates/") || url.endsWith(".crate"));
  }

  /** In lower case, with one hyphen for each run of punctuation. */
  public static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9+/]+", "-");
  }
}
