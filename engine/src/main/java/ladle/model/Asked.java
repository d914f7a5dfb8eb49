package ladle.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What was asked of a build, as text. It holds no path of the host and nothing that only changes
 * the module or the checks, so it is the same everywhere and known before anything is fetched.
 * Digests of it are stored: a change to its words needs a new {@link #FORMAT}.
 */
@Internal
public final class Asked {
  private static final String FORMAT = "asked 1";

  private Asked() {}

  /**
   * The whole text.
   *
   * @param optimize the -O level
   * @param digests of the modules that it needs; one that has none counts by its name
   */
  public static String text(
      PlannedBuild build, String optimize, Function<ModuleName, Optional<Sha256>> digests) {
    Recipe recipe = build.recipe();
    AskedText text = new AskedText().line(FORMAT);
    text.line("module").quoted(recipe.module()).line("toolchain").quoted(recipe.toolchain());
    if (recipe.conventions().optimize()) {
      text.line("optimize").quoted(optimize);
    }
    for (GpuVendor vendor : recipe.origins().gpus()) {
      text.line(vendor == GpuVendor.NVIDIA ? "nvidia" : "amd");
      build.target().gpus(vendor).forEach(text::quoted);
    }
    recipe.options().stream()
        .filter(option -> !option.value().equals(option.defaultValue()))
        .sorted(Comparator.comparing(RecipeOption::name))
        .forEach(option -> text.line("option").quoted(option.name()).quoted(option.value()));
    for (Dependency.OnModule need : build.modules()) {
      role(text, need).quoted(need.module());
      digests.apply(need.module()).ifPresent(text::quoted);
    }
    for (Dependency.External external : recipe.externals()) {
      role(text, external).word("external").quoted(external.module());
    }
    recipe.namedCompilers().ifPresent(named -> compilers(text, named));
    recipe.sources().forEach(source -> forms(text, source));
    patches(text, recipe.patches());
    for (String name : filesOf(recipe)) {
      build.attachments().stream()
          .filter(file -> file.name().equals(name))
          .forEach(file -> text.line("file").quoted(name).quoted(file.sha256()));
    }
    return text + work(recipe);
  }

  public static Sha256 digest(
      PlannedBuild build, String optimize, Function<ModuleName, Optional<Sha256>> digests) {
    return Sha256.of(text(build, optimize, digests));
  }

  /** The patches and own files that enter the build, as those of its checks do not. */
  public static Set<String> filesOf(Recipe recipe) {
    Set<String> names = new TreeSet<>();
    recipe.allPatches().forEach(patch -> names.add(patch.name()));
    Stream.concat(
            recipe.environment().stream(),
            recipe.steps().stream().flatMap(step -> step.actions().stream()))
        .flatMap(action -> action.values().stream())
        .flatMap(Value::refs)
        .forEach(
            ref -> {
              if (ref instanceof Value.RecipeFile file) {
                names.add(file.name());
              }
            });
    return names;
  }

  /** The same for changes that ask the same. */
  public static String textOf(Action.Env change) {
    return new AskedText().actions(List.of(change)).toString();
  }

  /** Which patches apply, and where. */
  public static String patches(Recipe recipe) {
    return patches(new AskedText(), recipe.patches()).toString();
  }

  /** Where the sources lie, and all that is done with them. */
  public static String work(Recipe recipe) {
    AskedText text = new AskedText();
    for (Source source : recipe.sources()) {
      text.line(
              switch (source.unpack()) {
                case STRIP_TOP -> "unpack-content";
                case KEEP_TOP -> "unpack";
                case COPY -> "place";
              })
          .quoted(source.name())
          .quoted(source.into());
    }
    Conventions habits = recipe.conventions();
    text.line("habits")
        .wordIf(habits.optimize(), "optimize")
        .wordIf(habits.prebuilt(), "prebuilt")
        .wordIf(habits.ownCompiler(), "own-compiler")
        .word("jobs=" + habits.maxJobs());
    Ruled ruled = recipe.ruled();
    text.wordIf(ruled.hostCompilers(), "host-compilers");
    if (ruled.group() != null) {
      text.line("restricted").quoted(ruled.group());
    }
    Compilers compilers = recipe.compilers();
    if (compilers != null) {
      new TreeMap<>(compilers.commands())
          .forEach(
              (language, path) ->
                  text.line("compiler").word(AskedText.nameOf(language)).quoted(path));
      compilers.runtimeLibraries().forEach(folder -> text.line("runtime").quoted(folder));
    }
    text.actions(recipe.environment());
    for (Step step : recipe.steps()) {
      text.line("step").quoted(step.name());
      if (recipe.origins().handover() == null || !step.name().equals(Handover.STEP)) {
        text.named("in", step.directory()).actions(step.actions());
      }
    }
    return text.toString();
  }

  private static void compilers(AskedText text, CompilerCommands named) {
    text.line("named-compilers").wordIf(named.cpuFlags(), "cpu-flags");
    new TreeMap<>(named.commands())
        .forEach((language, command) -> text.word(AskedText.nameOf(language)).quoted(command));
    named.runtimeLibraries().forEach(source -> text.word("runtime").quoted(source));
  }

  private static AskedText role(AskedText text, Dependency need) {
    return text.line(need.role() == Dependency.Role.RUN ? "needs" : "needs-to-build");
  }

  private static void forms(AskedText text, Source source) {
    text.line("source").quoted(source.name());
    for (Download form : source.downloads()) {
      text.line("form");
      form.checksums().stream().map(Sha256::hex).sorted().forEach(text::quoted);
      if (form.git() != null) {
        text.word("git").quoted(form.git().revision());
      }
      if (form.inner() != null) {
        text.word("inner").quoted(form.inner());
      }
      patches(text, form.patches());
    }
    text.line("end");
  }

  private static AskedText patches(AskedText text, List<Patch> patches) {
    for (Patch patch : patches) {
      text.line("patch").quoted(patch.name()).quoted(patch.source()).quoted(patch.directory());
      text.wordIf(patch.level() != null, "level=" + patch.level())
          .wordIf(patch.byStep(), "by-step");
    }
    return text;
  }
}
