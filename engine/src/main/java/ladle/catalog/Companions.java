package ladle.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import ladle.model.Attachment;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Names;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import ladle.model.Source;
import ladle.model.Suggestions;
import ladle.model.TextFiles;

/** The files that go with a recipe and are read at planning: checksums, patches, own files. */
final class Companions {
  private static final int MOST_ATTACHMENT_BYTES = 32 << 20;
  private static final String CHECKSUMS = "checksums";

  private final RecipeIndex index;
  private final Map<Path, Boolean> folderExists = new ConcurrentHashMap<>();

  Companions(RecipeIndex index) {
    this.index = index;
  }

  /** The recipe with the checksums that it does not state itself filled in from checksum files. */
  Recipe withChecksums(Recipe recipe) {
    boolean complete = true;
    for (Source source : recipe.sources()) {
      for (Download download : source.downloads()) {
        complete &= !download.checksums().isEmpty();
      }
    }
    if (complete) {
      return recipe;
    }
    Map<String, List<Sha256>> listed = listedChecksums(recipe);
    Recipe.Builder builder = recipe.toBuilder();
    builder.sources.replaceAll(
        source -> {
          List<Download> downloads = new ArrayList<>(source.downloads());
          downloads.replaceAll(download -> filledIn(download, listed));
          return new Source(
              source.name(), downloads, source.into(), source.unpack(), source.bundled());
        });
    return builder.build();
  }

  private static Download filledIn(Download it, Map<String, List<Sha256>> listed) {
    List<Sha256> digests = listed.get(Checksums.baseName(it.fileName()));
    return digests == null || !it.checksums().isEmpty() ? it : it.withChecksums(digests);
  }

  Path checksumFile(Recipe recipe) {
    String fileName = recipe.name() + ".sha256";
    Path folder = recipeFolder(recipe);
    List<Path> candidates =
        ownTrees(recipe).stream().map(tree -> tree.resolve(CHECKSUMS).resolve(fileName)).toList();
    Path fresh =
        folder.endsWith("recipes") ? folder.resolveSibling(CHECKSUMS) : folder.resolve(CHECKSUMS);
    return candidates.stream()
        .filter(Files::isRegularFile)
        .findFirst()
        .orElse(fresh.resolve(fileName));
  }

  List<Attachment> attachments(Recipe recipe) {
    Map<String, Attachment> all = new LinkedHashMap<>();
    for (Patch patch : recipe.allPatches()) {
      Attachment attachment = read(patch.name(), patchFile(recipe, patch.name()));
      all.put(patch.name(), attachment);
      verify(recipe, patch, attachment);
    }
    for (String name : recipe.files()) {
      Path file =
          beside(recipe, name)
              .orElseThrow(() -> missing(recipe, "file", name, "put it beside the recipe"));
      all.put(name, read(name, file));
    }
    return List.copyOf(all.values());
  }

  /** Only a patch in a patches/ folder must have a checksum; any that is stated must be right. */
  private void verify(Recipe recipe, Patch patch, Attachment attachment) {
    Path file = patchFile(recipe, patch.name());
    List<Sha256> expected;
    if (patch.sha256() != null) {
      expected = List.of(patch.sha256());
    } else if (beside(recipe, patch.name()).filter(file::equals).isPresent()) {
      return;
    } else {
      expected = listedChecksums(recipe).getOrDefault(Checksums.baseName(patch.name()), List.of());
    }
    if (expected.isEmpty()) {
      throw Failure.request("the patch " + file + " has no checksum")
          .at(mention(recipe, patch.name()))
          .withFix("run: ladle checksum " + ShellWords.quote(recipe.home()));
    }
    if (expected.stream().noneMatch(it -> it.hex().equals(attachment.sha256().hex()))) {
      throw Failure.work("the patch " + file + " does not match its checksum")
          .withDetails(List.of("expected " + expected.get(0), "found    " + attachment.sha256()))
          .withFix(
              "if it was changed on purpose, correct its checksum in "
                  + (patch.sha256() != null ? recipe.home() : checksumFile(recipe)));
    }
  }

  Path patchFile(Recipe recipe, String name) {
    String advice = "put it beside the recipe or in patches/" + recipe.name() + "/";
    return findPatch(recipe, name).orElseThrow(() -> missing(recipe, "patch", name, advice));
  }

  Optional<Path> findPatch(Recipe recipe, String name) {
    Path local = Path.of(recipe.home()).resolveSibling(name);
    if (Files.isRegularFile(local)) {
      return Optional.of(local);
    }
    return patchFolders(recipe).stream()
        .map(folder -> folder.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst()
        .or(() -> beside(recipe, name));
  }

  private List<Path> patchFolders(Recipe recipe) {
    return trees(recipe).stream().map(tree -> tree.resolve("patches/" + recipe.name())).toList();
  }

  /**
   * Beside the recipe or its kinds; else with its package, or the one that the file's name starts
   * with.
   */
  private Optional<Path> beside(Recipe recipe, String name) {
    Path local = Path.of(recipe.home()).resolveSibling(Names.requireInside("a file's name", name));
    if (Files.isRegularFile(local)) {
      return Optional.of(local);
    }
    List<Path> folders = new ArrayList<>();
    recipe.origins().kinds().forEach(kind -> folders.add(0, above(Path.of(kind.file()))));
    folders.addAll(index.policy().folders());
    folders.addAll(index.foldersOf(recipe.name()));
    for (int end = 1; end < name.length(); end++) {
      if ("-_".indexOf(name.charAt(end)) >= 0) {
        folders.addAll(index.foldersOf(name.substring(0, end)));
      }
    }
    folders.addAll(index.roots());
    for (Patch patch : recipe.patches()) {
      if (patch.keptWith() != null && patch.name().equals(name)) {
        folders.addAll(index.foldersOf(patch.keptWith()));
      }
    }
    return folders.stream()
        .map(folder -> folder.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private static Attachment read(String name, Path file) {
    try {
      if (Files.size(file) > MOST_ATTACHMENT_BYTES) {
        throw Failure.request(file + " is larger than the limit of 32 MiB")
            .withFix("make it a source");
      }
      return Attachment.of(name, Files.readAllBytes(file));
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  private Failure missing(Recipe recipe, String kind, String name, String advice) {
    List<Path> folders = new ArrayList<>(patchFolders(recipe));
    folders.add(Path.of(recipe.home()).resolveSibling("."));
    List<String> present =
        folders.stream()
            .map(folder -> folder.toFile().list())
            .filter(Objects::nonNull)
            .flatMap(Stream::of)
            .toList();
    return Failure.request("there is no " + kind + " named '" + name + "'")
        .at(mention(recipe, name))
        .withFix(Suggestions.didYouMean(name, present, advice));
  }

  /** Where the recipe's own text first spells a name. */
  private static Location mention(Recipe recipe, String name) {
    Path file = Path.of(recipe.home());
    List<String> lines = TextFiles.read(file, Reading.MOST_BYTES).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      int column = lines.get(i).indexOf(name);
      if (column >= 0) {
        return new Location(recipe.home(), i + 1, column + 1, lines.get(i));
      }
    }
    return Location.of(file);
  }

  private Map<String, List<Sha256>> listedChecksums(Recipe recipe) {
    Map<String, List<Sha256>> listed = new HashMap<>();
    for (Path tree : trees(recipe)) {
      Path folder = tree.resolve(CHECKSUMS);
      Path file = folder.resolve(recipe.name() + ".sha256");
      if (folderExists.computeIfAbsent(folder, Files::isDirectory) && Files.isRegularFile(file)) {
        Checksums.read(file).forEach(listed::putIfAbsent);
      }
    }
    return listed;
  }

  /** Where patches/ and checksums/ may lie: in a folder of recipes or next to it. */
  private Set<Path> trees(Recipe recipe) {
    Set<Path> trees = ownTrees(recipe);
    for (Path root : index.roots()) {
      trees.add(root);
      trees.add(above(root));
    }
    return trees;
  }

  private static Set<Path> ownTrees(Recipe recipe) {
    Path folder = recipeFolder(recipe);
    return new LinkedHashSet<>(List.of(above(Path.of(recipe.home())), folder, above(folder)));
  }

  private static Path recipeFolder(Recipe recipe) {
    Path folder = above(Path.of(recipe.home()));
    boolean namedAfterIt = String.valueOf(folder.getFileName()).equalsIgnoreCase(recipe.name());
    return namedAfterIt || above(folder).endsWith("recipes") ? above(folder) : folder;
  }

  private static Path above(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }
}
