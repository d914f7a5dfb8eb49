package ladle.catalog;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import ladle.host.Aside;
import ladle.model.RecipeFiles;
import org.jspecify.annotations.Nullable;

/**
 * One folder of recipes: flat, in NAME/ folders, or in EasyBuild's n/NAME/ folders. It lists only
 * the folders that a question leads to, and each of them once.
 */
final class RecipeFolder {
  /** A folder's entries, by their names in lower case. */
  private record Listing(TreeMap<String, List<Path>> recipes, Map<String, List<Path>> others) {}

  private final Path root;
  private final Map<Path, Listing> listings = new ConcurrentHashMap<>();
  private final Map<Path, Optional<Heading>> headings = new ConcurrentHashMap<>();
  private final Map<String, List<Heading>> packages = new ConcurrentHashMap<>();
  private final Map<String, Boolean> isFolder = new ConcurrentHashMap<>();
  private volatile @Nullable List<Path> freelyNamed;
  private volatile @Nullable List<Heading> all;

  RecipeFolder(Path root) {
    this.root = root;
  }

  Path root() {
    return root;
  }

  /** The recipes of one package that lie where its name leads. */
  List<Heading> recipesOf(String name) {
    return packages.computeIfAbsent(lower(name), this::lookUp);
  }

  private List<Heading> lookUp(String name) {
    Set<Path> candidates = new LinkedHashSet<>(freelyNamed());
    listing(root).recipes.subMap(name + "-", name + ".").values().forEach(candidates::addAll);
    for (Path folder : foldersOf(name)) {
      listing(folder).recipes.values().forEach(candidates::addAll);
    }
    List<Heading> found = new ArrayList<>();
    for (Path file : candidates) {
      heading(file).filter(it -> it.name().equalsIgnoreCase(name)).ifPresent(found::add);
    }
    // A file that was copied for a new version, and not edited yet, must not hide its original.
    found.sort(
        Comparator.comparing(
            it -> !it.file().getFileName().toString().contains("-" + it.version() + ".")));
    return found;
  }

  /** The recipe file of exactly this name. It is probed for, since a plan asks for thousands. */
  Optional<Path> locate(String fileName) {
    if (fileName.isEmpty() || fileName.contains("/")) {
      return Optional.empty();
    }
    List<String> folders = new ArrayList<>(List.of(root + "/"));
    for (int dash = fileName.indexOf('-'); dash > 0; dash = fileName.indexOf('-', dash + 1)) {
      String name = fileName.substring(0, dash) + "/";
      folders.add(root + "/" + name);
      folders.add(root + "/" + letterOf(name) + "/" + name);
    }
    for (String folder : folders) {
      if (isFolder.computeIfAbsent(folder, path -> new File(path).isDirectory())
          && new File(folder + fileName).isFile()) {
        return Optional.of(Path.of(folder + fileName));
      }
    }
    return Optional.empty();
  }

  private static String letterOf(String name) {
    return Character.isLetter(name.charAt(0)) ? lower(name.substring(0, 1)) : "0";
  }

  /** The folders that are named after a package. */
  List<Path> foldersOf(String name) {
    String key = lower(name);
    List<Path> folders = new ArrayList<>(entries(root, key));
    if (!key.isEmpty()) {
      for (Path group : entries(root, letterOf(key))) {
        folders.addAll(entries(group, key));
      }
    }
    return folders;
  }

  List<Heading> all() {
    List<Heading> found = all;
    if (found == null) {
      List<Path> folders = new ArrayList<>(List.of(root));
      listing(root)
          .others
          .forEach(
              (name, paths) -> {
                for (Path path : paths) {
                  folders.add(path);
                  if (name.length() == 1) {
                    listing(path).others.values().forEach(folders::addAll);
                  }
                }
              });
      int half = folders.size() / 2;
      Aside<List<Heading>> later =
          new Aside<>(() -> headingsIn(folders.subList(half, folders.size())));
      found = headingsIn(folders.subList(0, half));
      found.addAll(later.get());
      all = found;
    }
    return found;
  }

  private List<Heading> headingsIn(List<Path> folders) {
    List<Heading> found = new ArrayList<>();
    for (Path folder : folders) {
      for (List<Path> files : listing(folder).recipes.values()) {
        for (Path file : files) {
          heading(file).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  /** Files at the top whose names hold no version, so that only their text tells what they are. */
  private List<Path> freelyNamed() {
    List<Path> files = freelyNamed;
    if (files == null) {
      files =
          listing(root).recipes.entrySet().stream()
              .filter(entry -> Heading.versionDash(entry.getKey()) < 0)
              .flatMap(entry -> entry.getValue().stream())
              .toList();
      freelyNamed = files;
    }
    return files;
  }

  private Optional<Heading> heading(Path file) {
    return headings.computeIfAbsent(file, Heading::of);
  }

  private List<Path> entries(Path folder, String key) {
    return listing(folder).others.getOrDefault(key, List.of());
  }

  private Listing listing(Path folder) {
    return listings.computeIfAbsent(folder, RecipeFolder::list);
  }

  private static Listing list(Path folder) {
    Listing listing = new Listing(new TreeMap<>(), new TreeMap<>());
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    Arrays.sort(names);
    for (String name : names) {
      if (!name.startsWith(".") && !name.startsWith("__") && name.indexOf('\uFFFD') < 0) {
        (RecipeFiles.isRecipe(name) ? listing.recipes : listing.others)
            .computeIfAbsent(lower(name), key -> new ArrayList<>(1))
            .add(folder.resolve(name));
      }
    }
    return listing;
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
