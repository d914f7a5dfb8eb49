package ladle.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recipe file, evaluated for one set of options, platform and toolchain.
 *
 * @param file the absolute path of the file that it came from
 * @param module what it installs as
 * @param toolchain the one that was asked for, unless the recipe pins another
 * @param files the names of its own files, such as test programs, which lie beside it
 * @param environment changes for every step
 * @param obstacles why it can be planned but not built, each a sentence
 * @param provenance absent from what release 0.1 stored
 */
public record Recipe(
    String file,
    ModuleName module,
    String version,
    String suffix,
    Toolchain toolchain,
    About about,
    List<RecipeOption> options,
    List<Source> sources,
    List<Patch> patches,
    List<String> files,
    List<Dependency> dependencies,
    List<Requirement> requirements,
    List<Action.Env> environment,
    List<Step> steps,
    List<Check> checks,
    ModuleSpec moduleSpec,
    @Nullable Compilers compilers,
    Resources resources,
    Conventions conventions,
    List<String> obstacles,
    @Internal @Nullable Provenance provenance) {

  public Recipe(
      String file,
      ModuleName module,
      String version,
      String suffix,
      Toolchain toolchain,
      About about,
      List<RecipeOption> options,
      List<Source> sources,
      List<Patch> patches,
      List<String> files,
      List<Dependency> dependencies,
      List<Requirement> requirements,
      List<Action.Env> environment,
      List<Step> steps,
      List<Check> checks,
      ModuleSpec moduleSpec,
      @Nullable Compilers compilers,
      Resources resources,
      Conventions conventions,
      List<String> obstacles) {
    this(
        file,
        module,
        version,
        suffix,
        toolchain,
        about,
        options,
        sources,
        patches,
        files,
        dependencies,
        requirements,
        environment,
        steps,
        checks,
        moduleSpec,
        compilers,
        resources,
        conventions,
        obstacles,
        null);
  }

  public String name() {
    return module.name();
  }

  /** Its provenance, as far as it is known. */
  @Internal
  public Provenance origins() {
    return provenance == null ? Provenance.NONE : provenance;
  }

  /** What it may do that the sandbox would stop. */
  @Internal
  public Allowances allowances() {
    return origins().allowances();
  }

  /** What the site's policy did to it. */
  @Internal
  public Ruled ruled() {
    return Objects.requireNonNullElse(origins().policy(), Ruled.NOTHING);
  }

  /**
   * The module that brings its compilers, unless the toolchain is the system's or a rule replaced
   * it.
   */
  @Internal
  public Optional<ModuleName> toolchainModule() {
    return ruled().withoutToolchain() ? Optional.empty() : toolchain.module();
  }

  @Internal
  public boolean usesHostCompilers() {
    return (toolchain.isSystem() && origins().compilers() == null) || ruled().hostCompilers();
  }

  /** The compilers that its toolchain's file names, unless a rule takes the host's instead. */
  @Internal
  public Optional<CompilerCommands> namedCompilers() {
    return Optional.ofNullable(origins().compilers())
        .filter(named -> !(ruled().withoutToolchain() && ruled().hostCompilers()));
  }

  /** Those that must be there before the first step. A toolchain's own steps may make them. */
  @Internal
  public Optional<CompilerCommands> awaitedCompilers() {
    return namedCompilers().filter(named -> !toolchain().isSystem() || steps().isEmpty());
  }

  /** Whether its compilers take the flags for the target's CPU. */
  @Internal
  public boolean takesCpuFlags() {
    return namedCompilers().map(CompilerCommands::cpuFlags).orElse(true);
  }

  /**
   * What must be loaded before one of its externals. Around compiler wrappers, a module is often
   * visible, or right, only after the toolchain's and those that are listed before it.
   *
   * @param recipes of the modules that Ladle wrote or will write
   */
  @Internal
  public List<Dependency> loadedBefore(
      Dependency.External external, Function<ModuleName, Optional<Recipe>> recipes) {
    if (namedCompilers().isEmpty()) {
      return List.of();
    }
    List<Dependency> before = new ArrayList<>();
    for (ModuleName module : toolchainModule().stream().toList()) {
      recipes
          .apply(module)
          .ifPresentOrElse(
              its -> before.addAll(its.externals()),
              () -> before.add(new Dependency.OnModule(module, Dependency.Role.RUN)));
    }
    externals().stream()
        .takeWhile(other -> !other.equals(external))
        .filter(other -> other.role() == Dependency.Role.RUN || other.role() == external.role())
        .forEach(before::add);
    return before;
  }

  /** The other tool that builds it, if any. */
  @Internal
  public Optional<String> builtBy() {
    return Optional.ofNullable(origins().handover()).map(by -> "EasyBuild (" + by.program() + ")");
  }

  /** The file that its own words stand in. */
  @Internal
  public String home() {
    return Objects.requireNonNullElse(origins().standIn(), file);
  }

  /** Whether it builds by a .eb file or its kinds, and so counts on EasyBuild's habits. */
  @Internal
  public boolean followsEasyBuild() {
    Provenance from = origins();
    return from.standIn() == null
        && (RecipeFiles.isEasyconfig(file)
            || !from.kinds().isEmpty()
            || !from.toolchains().isEmpty());
  }

  /** Each option's value, by name. */
  public Map<String, String> optionValues() {
    Map<String, String> values = new LinkedHashMap<>();
    options.forEach(option -> values.put(option.name(), option.value()));
    return values;
  }

  /** The recipe's patches and those of every form of its sources. */
  public List<Patch> allPatches() {
    List<Patch> all = new ArrayList<>();
    sources.forEach(
        source -> source.downloads().forEach(download -> all.addAll(download.patches())));
    all.addAll(patches);
    return all;
  }

  /** With each of its sources' URLs changed, or left out. */
  @Internal
  public Recipe withUrls(Function<String, Optional<String>> change) {
    Builder edited = toBuilder();
    edited.sources.replaceAll(
        source ->
            new Source(
                source.name(),
                source.downloads().stream()
                    .map(
                        form ->
                            form.withUrls(
                                form.urls().stream()
                                    .flatMap(url -> change.apply(url).stream())
                                    .toList()))
                    .toList(),
                source.into(),
                source.unpack(),
                source.bundled()));
    return edited.build();
  }

  public List<Dependency.External> externals() {
    return dependencies.stream()
        .filter(Dependency.External.class::isInstance)
        .map(Dependency.External.class::cast)
        .toList();
  }

  /**
   * What anybody may know of a restricted package: which it is, where its module is filed, and
   * those of its options that cannot hold a licence's key. Any other recipe stays whole.
   */
  @Internal
  public Recipe withoutSecrets() {
    if (ruled().group() == null) {
      return this;
    }
    Builder open = new Builder(file, name(), version);
    open.suffix = suffix;
    open.toolchain = toolchain;
    open.module = module;
    ModuleNotes notes = moduleSpec.noted();
    open.moduleSpec =
        ModuleSpec.PLAIN.withNotes(
            new ModuleNotes(notes.moduleClass(), notes.name(), notes.opens(), Map.of()));
    options.stream()
        .filter(option -> option.type() == RecipeOption.Type.BOOLEAN || !option.choices().isEmpty())
        .forEach(open.options::add);
    open.provenance = Provenance.NONE.with(edit -> edit.policy = ruled().withMarks(List.of()));
    return open.build();
  }

  /** Whether it was made {@link #withoutSecrets}, so that what it lacks says nothing. */
  @Internal
  public boolean isOnlyOutline() {
    return ruled().group() != null && ruled().marks().isEmpty();
  }

  public Builder toBuilder() {
    Builder builder = new Builder(file, name(), version);
    builder.suffix = suffix;
    builder.toolchain = toolchain;
    builder.module = module;
    builder.about = about;
    builder.options.addAll(options);
    builder.sources.addAll(sources);
    builder.patches.addAll(patches);
    builder.files.addAll(files);
    builder.dependencies.addAll(dependencies);
    builder.requirements.addAll(requirements);
    builder.environment.addAll(environment);
    builder.steps.addAll(steps);
    builder.checks.addAll(checks);
    builder.moduleSpec = moduleSpec;
    builder.compilers = compilers;
    builder.resources = resources;
    builder.conventions = conventions;
    builder.obstacles.addAll(obstacles);
    builder.provenance = provenance;
    return builder;
  }

  /** A recipe in the making, which its reader fills field by field. */
  public static final class Builder {
    public String file;
    public String name;
    public String version;
    public String suffix = "";
    public Toolchain toolchain = Toolchain.SYSTEM;

    /** When absent, it is made of the name, version, toolchain and suffix. */
    public @Nullable ModuleName module;

    public About about = About.NOTHING;
    public final List<RecipeOption> options = new ArrayList<>();
    public final List<Source> sources = new ArrayList<>();
    public final List<Patch> patches = new ArrayList<>();
    public final List<String> files = new ArrayList<>();
    public final List<Dependency> dependencies = new ArrayList<>();
    public final List<Requirement> requirements = new ArrayList<>();
    public final List<Action.Env> environment = new ArrayList<>();
    public final List<Step> steps = new ArrayList<>();
    public final List<Check> checks = new ArrayList<>();
    public ModuleSpec moduleSpec = ModuleSpec.PLAIN;
    public @Nullable Compilers compilers;
    public Resources resources = Resources.UNKNOWN;
    public Conventions conventions = Conventions.USUAL;
    public final List<String> obstacles = new ArrayList<>();
    @Internal public @Nullable Provenance provenance;

    public Builder(String file, String name, String version) {
      this.file = file;
      this.name = name;
      this.version = version;
    }

    public Recipe build() {
      return new Recipe(
          file,
          module != null ? module : toolchain.moduleFor(name, version, suffix),
          version,
          suffix,
          toolchain,
          about,
          List.copyOf(options),
          List.copyOf(sources),
          List.copyOf(patches),
          List.copyOf(files),
          List.copyOf(dependencies),
          List.copyOf(requirements),
          List.copyOf(environment),
          List.copyOf(steps),
          List.copyOf(checks),
          moduleSpec,
          compilers,
          resources,
          conventions,
          List.copyOf(obstacles),
          provenance);
    }
  }
}
