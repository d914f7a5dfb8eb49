package ladle.easyconfig;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import ladle.catalog.Choices;
import ladle.catalog.Description;
import ladle.catalog.KindReader;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.Ruling;
import ladle.catalog.Templates;
import ladle.model.Dependency;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.TextFiles;
import ladle.model.Toolchain;

/** The easyconfigs in a list of folders, as they read for one platform. Thread-safe. */
final class EasyconfigTree {
  private final RecipeIndex index;
  private final Platform platform;
  private final Map<String, String> environment;
  private final Toolchains toolchains;
  private final Predicate<ModuleName> isInstalled;

  EasyconfigTree(
      RecipeIndex index,
      Platform platform,
      KindReader kinds,
      Map<String, String> environment,
      Predicate<ModuleName> isInstalled) {
    this.index = index;
    this.platform = platform;
    this.environment = environment;
    this.isInstalled = isInstalled;
    this.toolchains =
        new Toolchains(
            index,
            toolchain -> kinds.toolchain(index, platform, toolchain, Map.of()),
            this::definition,
            isInstalled);
  }

  /** With no {@code toolchain}, the file keeps its own. */
  Description describe(Reading reading) {
    Path path = reading.file();
    Toolchain toolchain = reading.request().toolchain();
    Ruling ruling = reading.ruling();
    Constants world = new Constants(platform.arch(), environment);
    Parameters parameters = Parameters.evaluate(path, reading.text(), world);
    Easyconfig file = new Easyconfig(parameters, platform, environment, this::cudaOf);
    Toolchain chosen = toolchain != null ? toolchain : file.toolchain();
    Choices choices =
        new Choices(ruling, Ruling.Target.of(file.moduleWith(chosen), file.version(), chosen));
    if (!choices.names().isEmpty()) {
      parameters.follow(choices);
      file = new Easyconfig(parameters, platform, environment, this::cudaOf);
    }

    ModuleName module = file.moduleWith(chosen);
    Recipe.Builder outline = new Recipe.Builder(path.toString(), module.name(), file.version());
    outline.module = module;
    outline.toolchain = chosen;
    outline.suffix = file.suffix();
    List<String> hiddenNeeds = file.hiddenNeeds();
    outline.provenance =
        Provenance.NONE.with(
            origins -> {
              origins.variables = world.variablesRead();
              origins.hiddenNeeds = hiddenNeeds;
            });
    file.toolchain().module().ifPresent(reading.lookups()::noteRead);
    Dependencies dependencies = new Dependencies(reading, toolchains, isInstalled);
    if (!index.policy().rules().isEmpty()) {
      dependencies.applyRules(ruling, outline, file);
    }
    dependencies.addTo(outline, file, toolchain != null && toolchain.isSystem());
    return new FileDescription(file, outline, reading, choices, dependencies);
  }

  Dependency partOf(Toolchain toolchain, Dependency listed, Reading reading) {
    return new Dependencies(reading, toolchains, isInstalled).partOf(toolchain, listed);
  }

  private String cudaOf(Toolchain toolchain) {
    return definition(new ModuleName(toolchain.name(), toolchain.version())).stream()
        .flatMap(definition -> definition.needs().stream())
        .filter(need -> "cuda".equals(Templates.versionPrefixOf(need.name())))
        .map(Easyconfig.Need::version)
        .findFirst()
        .orElse("");
  }

  private Optional<Easyconfig> definition(ModuleName toolchain) {
    return index.easyconfigOf(toolchain).map(file -> plain(file, platform, environment));
  }

  /** A file as it is written, with no rule applied and nothing looked for. */
  static Easyconfig plain(Path file, Platform platform, Map<String, String> environment) {
    return new Easyconfig(
        Parameters.evaluate(
            file,
            TextFiles.read(file, Reading.MOST_BYTES),
            new Constants(platform.arch(), environment)),
        platform,
        environment,
        below -> "");
  }
}
