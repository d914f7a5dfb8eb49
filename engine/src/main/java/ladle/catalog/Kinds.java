package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;

/** The kinds or the toolchains that a site has, for those who look them up or check them. */
@Internal
public final class Kinds {
  private final Catalog catalog;
  private final KindReader reader;
  private final Definitions.Folder folder;

  Kinds(Catalog catalog, KindReader reader, Definitions.Folder folder) {
    this.folder = folder;
    this.catalog = catalog;
    this.reader = reader;
  }

  /** The folder of kinds or of toolchains in which the file lies, if it does. */
  public static Optional<Definitions.Folder> folderOf(Path file) {
    return Stream.of(Definitions.Folder.values())
        .filter(folder -> file.resolveSibling("").endsWith(folder.fileName()))
        .filter(
            folder ->
                RecipeFiles.isGroovy(file.toString()) && Heading.versionDash(nameOf(file)) < 0)
        .findFirst();
  }

  public static boolean holds(Path file) {
    return folderOf(file).isPresent();
  }

  public List<Path> files() {
    return catalog.index().definitions(folder).files();
  }

  /** The file of the kind with this name, in any letter case. */
  public Optional<Path> find(String name) {
    return files().stream()
        .filter(file -> nameOf(file).equalsIgnoreCase(name))
        .min(Comparator.comparing(file -> !nameOf(file).equals(name)));
  }

  /**
   * Those that have the word in their name or description. One with a mistake has no description.
   */
  public List<KindSummary> search(String word) {
    String wanted = word.toLowerCase(Locale.ROOT);
    List<KindSummary> found = new ArrayList<>();
    for (Path file : files()) {
      KindSummary kind =
          new KindSummary(nameOf(file), file.toString(), "", List.of(), List.of(), 1, List.of());
      try {
        if (!textOf(kind.name()).text().toLowerCase(Locale.ROOT).contains(wanted)) {
          continue;
        }
        kind = reader.summary(textOf(kind.name()));
      } catch (Failure toldByLint) {
        // It is listed by its name, so that asking for it gives the reason.
      }
      if ((kind.name() + "\n" + kind.description()).toLowerCase(Locale.ROOT).contains(wanted)) {
        found.add(kind);
      }
    }
    return found;
  }

  /** The kind in this file, then all that it extends. */
  public List<KindSummary> lineage(Path file) {
    return around(file).lineageOf(nameOf(file));
  }

  private List<KindSummary> lineageOf(String name) {
    Map<String, KindSummary> lineage = new LinkedHashMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      String next = waiting.poll();
      if (!lineage.containsKey(next)
          && catalog.index().definitions(folder).names().contains(next)) {
        KindSummary kind = reader.summary(textOf(next));
        lineage.put(next, kind);
        waiting.addAll(kind.extend());
      }
    }
    return List.copyOf(lineage.values());
  }

  /**
   * Throws the first mistake that a kind shows on a package with one source and nothing else, or a
   * toolchain in the first version that it names.
   */
  public void tryOut(Path file, RecipeRequest request) {
    Kinds kinds = around(file);
    String name = nameOf(file);
    String version =
        kinds.lineageOf(name).stream()
            .flatMap(kind -> kind.versions().stream())
            .map(range -> range.split("\\.\\.", -1)[0].strip())
            .filter(first -> first.matches("\\w[\\w.+~-]*"))
            .findFirst()
            .orElse("1.0");
    if (folder == Definitions.Folder.TOOLCHAINS) {
      Toolchain asked = request.toolchain();
      Toolchain toolchain =
          asked != null && asked.name().equals(name) ? asked : new Toolchain(name, version);
      try {
        reader.toolchain(kinds.catalog.index(), request.platform(), toolchain, Map.of());
      } catch (Failure mistake) {
        if (!mistake.what().contains(" is refused: ")) {
          throw mistake;
        }
      }
      return;
    }
    Path example = file.resolveSibling("example");
    String recipe =
        "recipe 'example', '%s'\nsource 'https://example.org/example.tar.gz'\nbuild '%s'\n"
            .formatted(version, name.replaceAll("['\\\\]", "\\\\$0"));
    try {
      reader.read(new Reading(example, request, kinds.catalog.index(), recipe));
    } catch (Failure mistake) {
      boolean wantsMore =
          mistake.what().startsWith("deps has no ") || mistake.what().contains(" is refused: ");
      if (!wantsMore
          && !(mistake.what().endsWith(" has no stage to add to") && kinds.isExtended(name))) {
        throw Failure.request(mistake.what())
            .at(Objects.requireNonNullElse(mistake.location(), Location.of(file)))
            .withFix(Objects.requireNonNullElse(mistake.fix(), ""));
      }
    }
  }

  private boolean isExtended(String name) {
    return search("").stream().anyMatch(kind -> kind.extend().contains(name));
  }

  private Kinds around(Path file) {
    return catalog.withFolder(file.resolve("../..").normalize()).defined(folder);
  }

  private Definitions.Text textOf(String name) {
    return catalog.index().definitions(folder).find(name).orElseThrow();
  }

  private static String nameOf(Path file) {
    return RecipeFiles.stem(file.getFileName().toString());
  }
}
