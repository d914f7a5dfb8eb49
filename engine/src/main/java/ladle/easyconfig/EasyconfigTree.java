package ladle.easyconfig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.TextFiles;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** The easyconfigs in a list of folders, as they read for one platform. Thread-safe. */
final class EasyconfigTree {
  /** A file's recipe, with what the user should hear once it is really used. */
  record Read(Recipe recipe, List<String> warnings, List<Reading.Fact> facts) {}

  private final RecipeIndex index;
  private final Platform platform;
  private final Map<String, String> environment;
  private final Dependencies dependencies;
  private final ReadAhead<Read> ahead = new ReadAhead<>();

  EasyconfigTree(
      RecipeIndex index,
      Platform platform,
      Map<String, String> environment,
      Predicate<ModuleName> isInstalled) {
    this.index = index;
    this.platform = platform;
    this.environment = environment;
    dependencies =
        new Dependencies(
            new Toolchains(this::definition), module -> locate(module).isPresent(), isInstalled);
  }

  /** With no {@code toolchain}, the file keeps its own. */
  Read read(Path file, @Nullable Toolchain toolchain) {
    return toolchain != null
        ? translate(file, toolchain)
        : ahead.get(file.toString(), () -> translate(file, null));
  }

  private Read translate(Path path, @Nullable Toolchain toolchain) {
    try {
      Constants world = new Constants(platform.arch(), environment);
      Easyconfig file = evaluate(path, world, this::cudaOf);
      Translation translation =
          new Translation(file, toolchain != null ? toolchain : file.toolchain(), platform);
      List<ModuleName> needed = translation.resolve(dependencies);
      for (ModuleName module : toolchain == null ? needed : List.<ModuleName>of()) {
        locate(module)
            .ifPresent(next -> ahead.expect(next.toString(), () -> translate(next, null)));
      }
      List<Reading.Fact> facts = new ArrayList<>();
      if (file.parameters().mentions("%(cuda_") || translation.has("CUDA")) {
        facts.add(Reading.Fact.NVIDIA_GPUS);
      }
      if (file.parameters().mentions("%(amdgcn_")) {
        facts.add(Reading.Fact.AMD_GPUS);
      }
      translation.recipe().provenance =
          new Provenance(world.variablesRead(), List.of(), List.of(), Map.of(), null);
      return new Read(translation.translate(), translation.warnings(), facts);
    } catch (Failure e) {
      throw e.location() != null ? e : e.at(Location.of(path));
    }
  }

  private Easyconfig evaluate(Path file, Constants world, Function<Toolchain, String> cudaOf) {
    String text = TextFiles.read(file, Reading.MOST_BYTES);
    return new Easyconfig(Parameters.evaluate(file, text, world), platform, environment, cudaOf);
  }

  private String cudaOf(Toolchain toolchain) {
    return definition(new ModuleName(toolchain.name(), toolchain.version())).stream()
        .flatMap(definition -> definition.needs().stream())
        .filter(need -> need.name().startsWith("CUDA"))
        .map(Easyconfig.Need::version)
        .findFirst()
        .orElse("");
  }

  private Optional<Easyconfig> definition(ModuleName toolchain) {
    return locate(toolchain)
        .map(file -> evaluate(file, new Constants(platform.arch(), environment), below -> ""));
  }

  private Optional<Path> locate(ModuleName module) {
    return index.locate(module.name() + "-" + module.version() + ".eb");
  }
}
