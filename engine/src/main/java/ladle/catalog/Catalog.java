package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import ladle.model.Attachment;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/** The recipes that a site has: found by name, evaluated, and joined with their files. */
public final class Catalog {
  /** A recipe as a search shows it. A .eb file's version includes its toolchain and suffix. */
  public record Entry(String name, String version, String description, Path file) {}

  /** The file that gives a module, and the toolchain to ask a Groovy recipe for. */
  public record Match(Path file, @Nullable Toolchain toolchain) {}

  /** Evaluating more .eb files than this for their descriptions would keep a search waiting. */
  private static final int MOST_DESCRIBED_EASYCONFIGS = 200;

  private static final RecipeRequest ANY_MACHINE =
      new RecipeRequest(
          Map.of(), new Platform("x86_64", Platform.GENERIC, List.of(), List.of()), null);

  private final RecipeIndex index;
  private final RecipeReader groovy;
  private final RecipeReader easyconfigs;
  private final @Nullable EvaluationCache cache;
  private final @Nullable Path cacheFolder;
  private final boolean sketching;
  private final ReadAhead<Recipe> ahead = new ReadAhead<>();
  private final Companions companions;
  private final @Nullable Assembler assembler;

  /** Earlier folders win. Only what {@code groovy} reads is kept in {@code cacheFolder}. */
  public Catalog(
      List<Path> folders, RecipeReader groovy, RecipeReader easyconfigs, Path cacheFolder) {
    this(RecipeIndex.of(folders), groovy, easyconfigs, cacheFolder, false);
  }

  private Catalog(
      RecipeIndex index,
      RecipeReader groovy,
      RecipeReader easyconfigs,
      @Nullable Path cacheFolder,
      boolean sketching) {
    this.sketching = sketching;
    this.index = index;
    this.groovy = groovy;
    this.easyconfigs = easyconfigs;
    this.cacheFolder = cacheFolder;
    this.cache = cacheFolder == null ? null : new EvaluationCache(cacheFolder);
    this.companions = new Companions(index);
    if (easyconfigs instanceof Describer describer) {
      index.describeBy(describer);
    }
    this.assembler =
        easyconfigs instanceof Describer describer && groovy instanceof KindReader kinds
            ? new Assembler(
                this,
                describer,
                kinds,
                sketching && cacheFolder != null
                    ? new Sketches(cacheFolder.resolveSibling("plans"), index)
                    : null)
            : null;
  }

  /** A catalog that searches {@code folder} first. */
  public Catalog withFolder(Path folder) {
    return new Catalog(index.withFirst(folder), groovy, easyconfigs, cacheFolder, sketching);
  }

  /**
   * A catalog for plans that are only shown: a .eb file's recipe may lack its steps, checks and
   * module.
   */
  @Internal
  public Catalog sketching() {
    return new Catalog(index, groovy, easyconfigs, cacheFolder, true);
  }

  /**
   * A catalog in which the site's files are these {@link Provenance#texts}, and it has no other
   * kinds.
   */
  @Internal
  public Catalog asItWas(Map<String, String> texts) {
    return new Catalog(index.asItWas(texts), groovy, easyconfigs, null, false);
  }

  /** A catalog that tells nobody of its files' warnings. */
  @Internal
  public Catalog quiet() {
    return easyconfigs instanceof Describer describer
        ? new Catalog(index, groovy, describer.quiet(), cacheFolder, sketching)
        : this;
  }

  /** A catalog whose recipes follow a site's rules. */
  @Internal
  public Catalog under(Policy policy) {
    RecipeIndex ruled =
        index.under(
            policy,
            (plain, module) ->
                new Catalog(plain, groovy, easyconfigs, null, false).needsOf(module));
    return new Catalog(ruled, groovy, easyconfigs, cacheFolder, sketching);
  }

  private List<Dependency> needsOf(ModuleName module) {
    return findModule(module)
        .map(
            match ->
                load(
                    match.file(),
                    new RecipeRequest(Map.of(), ANY_MACHINE.platform(), match.toolchain())))
        .map(Recipe::dependencies)
        .orElse(List.of());
  }

  @Internal
  public Kinds defined(Definitions.Folder folder) {
    return new Kinds(this, (KindReader) groovy, folder);
  }

  public RecipeIndex index() {
    return index;
  }

  /** By name in any letter case, or by file name. Without a version, the newest. */
  public Optional<Path> find(String name, @Nullable String version) {
    if (RecipeFiles.isRecipe(name)) {
      return index.locate(name);
    }
    Heading best = null;
    for (Heading heading : recipesOf(name)) {
      if (version == null
          ? best == null || isPreferred(heading, best)
          : best == null && heading.version().equalsIgnoreCase(version)) {
        best = heading;
      }
    }
    if (best == null && version != null) {
      return index.locate(name + "-" + version + RecipeFiles.EASYCONFIG);
    }
    return Optional.ofNullable(best).map(Heading::file);
  }

  /**
   * A .eb file is tied to one toolchain, so a bare name means a Groovy recipe if there is one. Like
   * a module tool, it passes over hidden versions.
   */
  private static boolean isPreferred(Heading one, Heading other) {
    if (one.isEasyconfig() != other.isEasyconfig()) {
      return other.isEasyconfig();
    }
    return one.isHidden() == other.isHidden()
        ? Versions.compare(one.version(), other.version()) > 0
        : other.isHidden();
  }

  private List<Heading> recipesOf(String name) {
    List<Heading> found = index.recipesOf(name);
    return found.isEmpty()
        ? index.all().stream().filter(heading -> heading.name().equalsIgnoreCase(name)).toList()
        : found;
  }

  /** The recipe that installs as exactly this module, with no options. */
  public Optional<Match> findModule(ModuleName module) {
    String label = module.version();
    Optional<Path> exact = index.easyconfigOf(module).or(() -> index.findOwn(module.name(), label));
    if (exact.isPresent()) {
      return Optional.of(new Match(exact.get(), null));
    }
    for (Heading heading : index.recipesOf(module.name())) {
      if (heading.isEasyconfig()
          && heading.name().equals(module.name())
          && heading.version().equals(label)) {
        return Optional.of(new Match(heading.file(), null));
      }
      if (!heading.isEasyconfig() && label.startsWith(heading.version() + "-")) {
        String rest = label.substring(heading.version().length() + 1);
        int dash = Heading.versionDash(rest);
        if (dash > 0) {
          Toolchain toolchain = new Toolchain(rest.substring(0, dash), rest.substring(dash + 1));
          return Optional.of(new Match(heading.file(), toolchain));
        }
      }
    }
    return findToolchain(Toolchain.of(module));
  }

  /** The file of a toolchain that lists the modules that it is made of. */
  private Optional<Match> findToolchain(Toolchain toolchain) {
    return groovy instanceof KindReader kinds
        ? kinds
            .toolchain(index, ANY_MACHINE.platform(), toolchain, Map.of())
            .filter(facts -> !facts.modules().isEmpty())
            .flatMap(
                facts -> index.definitions(Definitions.Folder.TOOLCHAINS).find(toolchain.name()))
            .map(found -> new Match(found.file(), toolchain))
        : Optional.empty();
  }

  public List<String> names() {
    return index.all().stream().map(Heading::name).distinct().sorted().toList();
  }

  /** Oldest first. */
  public List<String> versions(String name) {
    return recipesOf(name).stream()
        .map(Heading::version)
        .distinct()
        .sorted(Versions::compare)
        .toList();
  }

  /** The evaluated recipe, with the checksums that checksum files give it. */
  public Recipe load(Path file, RecipeRequest request) {
    if (!sketching || !request.options().isEmpty() || RecipeFiles.isEasyconfig(file.toString())) {
      return loadNow(file, request);
    }
    return ahead.share(
        file + " " + request.toolchain(),
        () -> expectingItsNeeds(loadNow(file, request), request.platform()));
  }

  /** A sketching catalog serves one plan, and so one platform. */
  private Recipe expectingItsNeeds(Recipe recipe, Platform platform) {
    RecipeRequest request = new RecipeRequest(Map.of(), platform, recipe.toolchain());
    for (Dependency need : recipe.dependencies()) {
      if (need instanceof Dependency.OnRecipe wanted && wanted.options().isEmpty()) {
        ahead.expect(
            wanted.spec(),
            () ->
                find(wanted.name(), wanted.version())
                    .filter(next -> !RecipeFiles.isEasyconfig(next.toString()))
                    .map(next -> load(next, request))
                    .orElse(recipe));
      }
    }
    return recipe;
  }

  private Recipe loadNow(Path file, RecipeRequest request) {
    Map<String, String> options = new TreeMap<>(request.options());
    boolean hidden = options.remove(Provenance.HIDDEN) != null;
    Recipe recipe =
        load(
            new Reading(
                file.toAbsolutePath().normalize(),
                new RecipeRequest(options, request.platform(), request.toolchain()),
                index));
    if (!hidden) {
      return recipe;
    }
    Recipe.Builder changed = recipe.toBuilder();
    changed.moduleSpec = recipe.moduleSpec().asHidden();
    return changed.build();
  }

  /** A stand-in's part in a sketch is kept with that sketch, and so needs no entry of its own. */
  Recipe loadStandIn(Reading reading) {
    return companions.withChecksums(sketching ? evaluate(reading, null) : evaluate(reading));
  }

  private Recipe load(Reading reading) {
    return companions.withChecksums(evaluate(reading));
  }

  /** A .eb file as it is written, whether or not a recipe stands in for it. */
  @Internal
  public Anatomy anatomy(Path file, RecipeRequest request) {
    return Objects.requireNonNull(assembler, "this catalog's readers know no kinds")
        .anatomy(new Reading(file, request, under(Policy.NONE).index), companions::withChecksums);
  }

  /** The recipe of a described file, for a caller that has no catalog. */
  @Internal
  public static Recipe assemble(Reading reading, KindReader kinds, Describer describer) {
    return new Catalog(reading.index(), kinds, describer, null, false).evaluate(reading);
  }

  private Recipe evaluate(Path file, RecipeRequest request) {
    return evaluate(new Reading(file.toAbsolutePath().normalize(), request, index));
  }

  private Recipe evaluate(Reading reading) {
    return evaluate(reading, cache);
  }

  private Recipe evaluate(Reading reading, @Nullable EvaluationCache cache) {
    if (RecipeFiles.isEasyconfig(reading.file().toString())) {
      return assembler == null ? easyconfigs.read(reading) : assembler.read(reading);
    } else if (assembler != null && RecipeFiles.isToolchain(reading.file().toString())) {
      return assembler.ofToolchain(reading);
    }
    Recipe recipe = cache == null ? null : cache.find(reading).orElse(null);
    if (recipe == null) {
      recipe = reading.ruling().applyTo(groovy.read(reading));
      if (cache != null && reading.ruling().isCacheable()) {
        cache.keep(reading, recipe);
      }
    }
    return reading.notedIn(recipe);
  }

  /** The vendors whose GPUs on the target the recipe looked at. */
  public Set<GpuVendor> gpusRead(Path file, RecipeRequest request) {
    return new TreeSet<>(load(file, request).origins().gpus());
  }

  /** The recipe's patches, verified, and its own files. */
  public List<Attachment> attachments(Recipe recipe) {
    return companions.attachments(recipe);
  }

  /** Where one of the recipe's patches lies, whatever its checksum. */
  public Path patchFile(Recipe recipe, String name) {
    return companions.patchFile(recipe, name);
  }

  /** The file in the recipe's own tree that lists its checksums, or would. */
  public Path checksumFile(Recipe recipe) {
    return companions.checksumFile(recipe);
  }

  /** Every recipe, with no description, and so with none evaluated. */
  @Internal
  public List<Entry> headings() {
    return index.all().stream()
        .map(it -> new Entry(it.name(), it.version(), "", it.file()))
        .toList();
  }

  @Internal
  public Extensions extensions() {
    return new Extensions(
        index,
        file ->
            RecipeFiles.isEasyconfig(file.toString()) && easyconfigs instanceof Describer describer
                ? describer.extensionsIn(file, ANY_MACHINE.platform())
                : evaluate(file, ANY_MACHINE).moduleSpec().extensions());
  }

  public List<Entry> all() {
    return search("");
  }

  /** The recipes that have the word in their name, version or, unless .eb files, description. */
  public List<Entry> search(String word) {
    String wanted = word.toLowerCase(Locale.ROOT);
    Set<String> seen = new HashSet<>();
    List<Heading> hits = new ArrayList<>();
    for (Heading heading : index.all()) {
      String module = heading.name() + "/" + heading.version();
      if (seen.add(module + heading.isEasyconfig())) {
        Heading described = heading.isEasyconfig() ? heading : described(heading);
        String description = Objects.requireNonNullElse(described.description(), "");
        String fileName = heading.file().getFileName().toString();
        String text =
            String.join("\n", module, fileName.replace(RecipeFiles.GROOVY, ""), description);
        if (text.toLowerCase(Locale.ROOT).contains(wanted)) {
          hits.add(described);
        }
      }
    }
    if (hits.size() <= MOST_DESCRIBED_EASYCONFIGS) {
      hits.replaceAll(this::described);
    }
    hits.sort(
        Comparator.comparing(Heading::name, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(Heading::version, Versions::compare));
    return hits.stream()
        .map(
            it ->
                new Entry(
                    it.name(),
                    it.version(),
                    Objects.requireNonNullElse(it.description(), ""),
                    it.file()))
        .toList();
  }

  private Heading described(Heading heading) {
    if (heading.description() != null) {
      return heading;
    }
    String description;
    try {
      description = evaluate(heading.file(), ANY_MACHINE).about().description();
    } catch (Failure mistake) {
      description = "";
    }
    return new Heading(
        heading.name(),
        heading.version(),
        description,
        heading.file(),
        heading.mentionsExtensions());
  }
}
