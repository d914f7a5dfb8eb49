package ladle.easyconfig;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import ladle.catalog.Description;
import ladle.catalog.KindReader;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.Templates;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.TextFiles;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** The easyconfigs in a list of folders, as they read for one platform. Thread-safe. */
final class EasyconfigTree {
  private final RecipeIndex index;
  private final Platform platform;
  private final Map<String, String> environment;
  private final Dependencies dependencies;

  EasyconfigTree(
      RecipeIndex index,
      Platform platform,
      KindReader kinds,
      Map<String, String> environment,
      Predicate<ModuleName> isInstalled) {
    this.index = index;
    this.platform = platform;
    this.environment = environment;
    Toolchains toolchains =
        new Toolchains(
            index,
            toolchain -> kinds.toolchain(index, platform, toolchain, Map.of()),
            this::definition);
    dependencies =
        new Dependencies(toolchains, module -> index.easyconfigOf(module).isPresent(), isInstalled);
  }

  /** With no {@code toolchain}, the file keeps its own. */
  Description describe(Path path, String text, @Nullable Toolchain toolchain) {
    Constants world = new Constants(platform.arch(), environment);
    Easyconfig file = evaluate(path, text, world, this::cudaOf);
    Toolchain chosen = toolchain != null ? toolchain : file.toolchain();
    ModuleName module = file.moduleWith(chosen);
    Recipe.Builder outline = new Recipe.Builder(path.toString(), module.name(), file.version());
    outline.module = module;
    outline.toolchain = chosen;
    outline.suffix = file.suffix();
    outline.provenance =
        Provenance.NONE.with(
            origins -> {
              origins.variables = world.variablesRead();
              origins.hiddenNeeds = file.hiddenNeeds();
            });
    dependencies.addTo(outline, file, toolchain != null && toolchain.isSystem());
    return new FileDescription(file, outline, index.kinds().names());
  }

  private Easyconfig evaluate(
      Path file, String text, Constants world, Function<Toolchain, String> cudaOf) {
    return new Easyconfig(Parameters.evaluate(file, text, world), platform, environment, cudaOf);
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
    return index
        .easyconfigOf(toolchain)
        .map(
            file ->
                evaluate(
                    file,
                    TextFiles.read(file, Reading.MOST_BYTES),
                    new Constants(platform.arch(), environment),
                    below -> ""));
  }
}
