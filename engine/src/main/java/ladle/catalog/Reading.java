package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import ladle.host.CpuFeatures;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Release;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * One evaluation of a recipe file. It notes the includes and the platform's facts that were asked
 * for, since a cached result holds for as long as those stay the same.
 */
public final class Reading {
  /** The largest recipe or include. */
  public static final int MOST_BYTES = 1 << 20;

  /** What a recipe may know of the machine that it is built for. */
  public enum Fact {
    ARCH,
    CPU,
    NVIDIA_GPUS,
    AMD_GPUS,
    @Internal
    CPU_FEATURES;

    List<String> of(Platform platform) {
      return switch (this) {
        case ARCH -> List.of(platform.arch());
        case CPU -> List.of(platform.cpu());
        case NVIDIA_GPUS -> platform.nvidiaGpus();
        case AMD_GPUS -> platform.amdGpus();
        case CPU_FEATURES -> CpuFeatures.of(platform);
      };
    }
  }

  /** The file that {@code include name} found when it was written in the file {@code from}. */
  public record Include(String name, String from, String file, String text) {}

  private final Path file;
  private final RecipeRequest request;
  private final RecipeIndex index;
  private final Map<String, List<String>> facts = new TreeMap<>();
  private final List<Include> includes = new ArrayList<>();
  private final Ruling ruling;
  private final Lookups lookups;
  private @Nullable String text;

  public Reading(Path file, RecipeRequest request, RecipeIndex index) {
    this.file = file;
    this.request = request;
    this.index = index;
    this.ruling = new Ruling(index.policy());
    this.lookups = new Lookups(index);
  }

  /** Of a recipe that is in no file. */
  Reading(Path name, RecipeRequest request, RecipeIndex index, String text) {
    this(name, request, index);
    this.text = text;
  }

  public Path file() {
    return file;
  }

  public String text() {
    if (text == null) {
      text = index.read(file);
    }
    return text;
  }

  /** A reader whose results are cached asks {@link #fact} in place of the request's platform. */
  public RecipeRequest request() {
    return request;
  }

  public RecipeIndex index() {
    return index;
  }

  @Internal
  public Lookups lookups() {
    return lookups;
  }

  @Internal
  public Ruling ruling() {
    return ruling;
  }

  public List<String> fact(Fact fact) {
    List<String> value = fact.of(request.platform());
    facts.put(fact.name(), value);
    return value;
  }

  /**
   * The version of a package that a toolchain's .eb file loads, itself or through the toolchains
   * that it loads.
   */
  @Internal
  public Optional<String> versionInToolchain(Toolchain toolchain, String name) {
    if (!RecipeFiles.isEasyconfig(file.toString())) {
      ruling.forbidCaching();
    }
    Set<String> toolchains = index.definitions(Definitions.Folder.TOOLCHAINS).names();
    Map<String, String> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    found.put(toolchain.name(), toolchain.version());
    Deque<ModuleName> waiting = new ArrayDeque<>(toolchain.module().stream().toList());
    while (!waiting.isEmpty() && !found.containsKey(name)) {
      lookups.noteRead(waiting.element());
      index
          .versionsIn(waiting.remove(), request.platform())
          .forEach(
              (part, version) -> {
                if (found.putIfAbsent(part, version) == null && toolchains.contains(part)) {
                  waiting.add(new ModuleName(part, version));
                }
              });
    }
    return Optional.ofNullable(found.get(name))
        .map(version -> version.replaceFirst("-[A-Za-z].*", ""));
  }

  /** Whether the folders of recipes hold this patch of a package. */
  @Internal
  public boolean hasPatch(Recipe outline, String name) {
    return new Companions(index).findPatch(outline, name).isPresent();
  }

  public Include include(String name, Path from) {
    Include found =
        resolve(name, from)
            .orElseThrow(
                () ->
                    Failure.request("there is no include named '" + name + "'")
                        .withFix(
                            Suggestions.didYouMean(
                                name,
                                index.groovyFilesBeside(from),
                                "put " + RecipeFiles.stem(name) + ".groovy beside the recipe")));
    includes.add(found);
    return found;
  }

  /** A kind or a toolchain. It is noted as an include, also if it is not there. */
  @Internal
  public Optional<Definitions.Text> definition(Definitions.Folder folder, String name) {
    if (!RecipeFiles.isEasyconfig(file.toString())) {
      includes.add(definitionAsInclude(folder, name));
    }
    return index.definitions(folder).find(name);
  }

  private Include definitionAsInclude(Definitions.Folder folder, String name) {
    Definitions.Text found = index.definitions(folder).find(name).orElse(null);
    return new Include(
        name,
        folder.name(),
        found == null ? "" : found.file().toString(),
        found == null ? "" : found.text());
  }

  /** Whether the same would be found now. */
  boolean stillFinds(Include then) {
    return then.from().startsWith("/")
        ? resolve(then.name(), Path.of(then.from()))
            .filter(now -> now.text().equals(then.text()))
            .isPresent()
        : definitionAsInclude(Definitions.Folder.valueOf(then.from()), then.name()).equals(then);
  }

  private Optional<Include> resolve(String name, Path from) {
    return index
        .include(name, from)
        .map(path -> new Include(name, from.toString(), path.toString(), index.read(path)));
  }

  Map<String, List<String>> factsRead() {
    return facts;
  }

  private Set<GpuVendor> gpusRead() {
    Set<GpuVendor> vendors = EnumSet.noneOf(GpuVendor.class);
    if (facts.containsKey(Fact.NVIDIA_GPUS.name())) {
      vendors.add(GpuVendor.NVIDIA);
    }
    if (facts.containsKey(Fact.AMD_GPUS.name())) {
      vendors.add(GpuVendor.AMD);
    }
    return vendors;
  }

  List<Include> includesRead() {
    return includes;
  }

  /** The recipe, with what this reading took from the site and the target in its provenance. */
  Recipe notedIn(Recipe recipe) {
    Provenance origins = recipe.origins();
    Map<String, String> texts = new TreeMap<>(origins.texts());
    texts.put(file.toString(), text());
    includes.forEach(include -> texts.put(include.file(), include.text()));
    for (Provenance.Definition kind : origins.kinds()) {
      index.kinds().find(kind.name()).ifPresent(found -> texts.put(kind.file(), found.text()));
    }
    for (Provenance.Definition toolchain : origins.toolchains()) {
      index
          .definitions(Definitions.Folder.TOOLCHAINS)
          .find(toolchain.name())
          .ifPresent(found -> texts.put(toolchain.file(), found.text()));
    }
    texts.keySet().removeIf(each -> each.isEmpty() || Release.ships(Path.of(each)));
    Recipe.Builder noted = recipe.toBuilder();
    noted.provenance =
        origins.with(
            edit -> {
              edit.gpus = List.copyOf(gpusRead());
              edit.texts = texts;
            });
    return noted.build();
  }
}
