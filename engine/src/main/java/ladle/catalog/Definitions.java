package ladle.catalog;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import ladle.model.Internal;
import ladle.model.RecipeFiles;
import ladle.model.Release;

/** The files in kinds/ or toolchains/ of every folder of recipes, of which the first wins. */
@Internal
public final class Definitions {
  /** The two folders. */
  public enum Folder {
    KINDS("kind"),
    TOOLCHAINS("toolchain");

    /** The word that starts such a file. */
    public final String word;

    Folder(String word) {
      this.word = word;
    }

    public String fileName() {
      return word + "s";
    }
  }

  /** A kind or a toolchain, not yet run. */
  public record Text(String name, Path file, String text) {}

  private final Map<String, Path> files = new TreeMap<>();
  private final Map<String, Text> texts = new ConcurrentHashMap<>();

  private final Function<Path, String> reader;

  /** Those of {@code known} that lie in such a folder come first. */
  Definitions(List<Path> roots, List<Path> known, Folder folder, Function<Path, String> reader) {
    this.reader = reader;
    for (Path file : known) {
      if (file.resolveSibling("").endsWith(folder.fileName())) {
        files.put(RecipeFiles.stem(file.getFileName().toString()), file);
      }
    }
    for (Path root : roots) {
      add(root.resolve(folder.fileName()));
    }
    add(Release.recipes().resolve(folder.fileName()));
  }

  private void add(Path folder) {
    for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (RecipeFiles.isGroovy(name) && !name.startsWith(".") && name.indexOf('\uFFFD') < 0) {
        files.putIfAbsent(RecipeFiles.stem(name), folder.resolve(name));
      }
    }
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(files.keySet());
  }

  public List<Path> files() {
    return List.copyOf(files.values());
  }

  public Optional<Text> find(String name) {
    Path file = files.get(name);
    if (file == null) {
      return Optional.empty();
    }
    Text text = texts.get(name);
    if (text == null) {
      text = new Text(name, file, reader.apply(file));
      texts.put(name, text);
    }
    return Optional.of(text);
  }
}
