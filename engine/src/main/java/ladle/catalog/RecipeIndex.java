package ladle.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Names;
import ladle.model.Platform;
import ladle.model.RecipeFiles;
import ladle.model.TextFiles;
import ladle.model.Toolchain;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/** Finds recipe files by name in a list of folders, of which the first wins. Thread-safe. */
public final class RecipeIndex {
  private final List<RecipeFolder> folders;
  private final Map<String, Optional<Path>> located = new ConcurrentHashMap<>();

  private final Map<Definitions.Folder, Definitions> definitions = new ConcurrentHashMap<>();

  /** When set, the site's files as an earlier build read them, by path. */
  private final @Nullable Map<String, String> earlier;

  private final Policy policy;

  /** What a toolchain's module loads, for the rules that depend on the versions of its parts. */
  private final BiFunction<RecipeIndex, ModuleName, List<Dependency>> loader;

  private final Map<ModuleName, List<Dependency>> parts = new ConcurrentHashMap<>();

  private final Map<Path, Map<String, String>> listedVersions = new ConcurrentHashMap<>();
  private volatile @Nullable Describer describer;

  private RecipeIndex(
      List<RecipeFolder> folders,
      @Nullable Map<String, String> earlier,
      Policy policy,
      BiFunction<RecipeIndex, ModuleName, List<Dependency>> loader) {
    this.policy = policy;
    this.loader = loader;
    this.folders = folders;
    this.earlier = earlier;
  }

  public static RecipeIndex of(List<Path> folders) {
    return new RecipeIndex(
        folders.stream()
            .map(folder -> folder.toAbsolutePath().normalize())
            .distinct()
            .map(RecipeFolder::new)
            .toList(),
        null,
        Policy.NONE,
        (index, module) -> {
          throw new IllegalStateException("no rule asks");
        });
  }

  RecipeIndex withFirst(Path folder) {
    Path root = folder.toAbsolutePath().normalize();
    List<RecipeFolder> all = new ArrayList<>(List.of(new RecipeFolder(root)));
    folders.stream().filter(other -> !other.root().equals(root)).forEach(all::add);
    return new RecipeIndex(all, earlier, policy, loader);
  }

  RecipeIndex asItWas(Map<String, String> texts) {
    return new RecipeIndex(folders, texts, policy, loader);
  }

  RecipeIndex under(
      Policy rules, BiFunction<RecipeIndex, ModuleName, List<Dependency>> evaluation) {
    return new RecipeIndex(folders, earlier, rules, evaluation);
  }

  @Internal
  public Policy policy() {
    return policy;
  }

  /**
   * The version that a toolchain's own file asks of one of its parts; empty if it does not tell.
   */
  @Internal
  public String versionOfPart(Toolchain toolchain, String name) {
    ModuleName module = toolchain.module().orElse(null);
    if (module == null) {
      return "";
    }
    List<Dependency> listed = parts.get(module);
    if (listed == null) {
      listed = loader.apply(under(Policy.NONE, loader), module);
      parts.put(module, listed);
    }
    return listed.stream()
        .filter(part -> part.name().equalsIgnoreCase(name))
        .map(Dependency::label)
        .findFirst()
        .orElse("");
  }

  void describeBy(Describer reader) {
    describer = reader;
  }

  /** What the .eb file of a module loads, as versions with their suffixes by name. */
  Map<String, String> versionsIn(ModuleName module, Platform platform) {
    Describer reader = describer;
    return reader == null
        ? Map.of()
        : easyconfigOf(module)
            .map(
                file ->
                    listedVersions.computeIfAbsent(
                        file, unread -> reader.versionsIn(file, platform)))
            .orElse(Map.of());
  }

  /** Those of a package's recipes, newest first. A .eb file's has its toolchain and suffix. */
  @Internal
  public List<String> versionsOf(String name, boolean easyconfigs) {
    return recipesOf(name).stream()
        .filter(heading -> heading.isEasyconfig() == easyconfigs)
        .map(Heading::version)
        .sorted((one, other) -> Versions.compare(other, one))
        .toList();
  }

  String read(Path file) {
    String text = earlier == null ? null : earlier.get(file.toString());
    return text != null ? text : TextFiles.read(file, Reading.MOST_BYTES);
  }

  private Stream<Path> earlierFiles() {
    return earlier == null ? Stream.of() : earlier.keySet().stream().map(Path::of);
  }

  /** The file of exactly this name, such as zlib-1.3.1-GCCcore-14.2.0.eb. */
  public Optional<Path> locate(String fileName) {
    return located.computeIfAbsent(
        fileName,
        name -> {
          for (RecipeFolder folder : folders) {
            Optional<Path> file = folder.locate(name);
            if (file.isPresent()) {
              return file;
            }
          }
          return Optional.empty();
        });
  }

  @Internal
  public Optional<Path> easyconfigOf(ModuleName module) {
    return locate(easyconfigName(module));
  }

  static String easyconfigName(ModuleName module) {
    return module.name() + "-" + module.version() + RecipeFiles.EASYCONFIG;
  }

  @Internal
  public Definitions kinds() {
    return definitions(Definitions.Folder.KINDS);
  }

  @Internal
  public Definitions definitions(Definitions.Folder folder) {
    return definitions.computeIfAbsent(
        folder,
        unread ->
            new Definitions(
                earlier == null ? roots() : List.of(),
                earlierFiles().toList(),
                folder,
                this::read));
  }

  /** The Groovy recipe of this name and version. */
  public Optional<Path> findOwn(String name, String version) {
    return recipesOf(name).stream()
        .filter(heading -> !heading.isEasyconfig() && heading.version().equalsIgnoreCase(version))
        .map(Heading::file)
        .findFirst();
  }

  /** A package's recipes, those of the first folder first. */
  List<Heading> recipesOf(String name) {
    List<Heading> found = new ArrayList<>();
    for (RecipeFolder folder : folders) {
      found.addAll(folder.recipesOf(name));
    }
    return found;
  }

  List<Heading> all() {
    return folders.stream().flatMap(folder -> folder.all().stream()).toList();
  }

  List<Path> roots() {
    return folders.stream().map(RecipeFolder::root).toList();
  }

  /** The folders that are named after a package. */
  List<Path> foldersOf(String name) {
    return folders.stream().flatMap(folder -> folder.foldersOf(name).stream()).toList();
  }

  /**
   * An include lies beside the file that names it, in a folder of the same name in another tree, or
   * at the top of a tree.
   */
  Optional<Path> include(String name, Path from) {
    String fileName =
        RecipeFiles.stem(Names.requireInside("an include's name", name)) + RecipeFiles.GROOVY;
    Path beside = from.resolveSibling(fileName);
    Optional<Path> asBefore =
        earlierFiles()
            .filter(beside::equals)
            .findFirst()
            .or(() -> earlierFiles().filter(file -> file.endsWith(fileName)).findFirst());
    if (asBefore.isPresent() || Files.isRegularFile(beside)) {
      return asBefore.or(() -> Optional.of(beside));
    }
    List<Path> places = new ArrayList<>();
    Heading.of(from).ifPresent(heading -> places.addAll(foldersOf(heading.name())));
    places.addAll(roots());
    return places.stream()
        .map(place -> place.resolve(fileName))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  List<String> groovyFilesBeside(Path file) {
    String[] names = file.resolveSibling(".").toFile().list();
    return Stream.of(names == null ? new String[0] : names)
        .filter(RecipeFiles::isGroovy)
        .map(RecipeFiles::stem)
        .toList();
  }
}
