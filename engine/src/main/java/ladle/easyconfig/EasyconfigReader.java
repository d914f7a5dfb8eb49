package ladle.easyconfig;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.RecipeReader;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.TextFiles;
import ladle.model.Toolchain;

/** Reads EasyBuild's {@code .eb} files into recipes. One reader serves one command. */
public final class EasyconfigReader implements RecipeReader {
  private final Map<String, String> environment;
  private final Predicate<ModuleName> isInstalled;
  private final Events events;
  private final Map<RecipeIndex, Toolchains> toolchains = new ConcurrentHashMap<>();

  /**
   * Makes a reader.
   *
   * @param environment what files see as {@code os.environ}
   * @param isInstalled settles the toolchain of a dependency that has no file
   */
  public EasyconfigReader(
      Map<String, String> environment, Predicate<ModuleName> isInstalled, Events events) {
    this.environment = environment;
    this.isInstalled = isInstalled;
    this.events = events;
  }

  @Override
  public Recipe read(Reading reading) {
    RecipeRequest request = reading.request();
    RecipeIndex index = reading.index();
    try {
      Easyconfig file =
          evaluate(
              reading.file(),
              reading.text(),
              request.platform(),
              toolchain -> cudaOf(toolchain, reading));
      if (!request.options().isEmpty()) {
        throw Failure.request("an easyconfig has no options")
            .withFix("edit a copy, or convert it with 'ladle import'");
      }
      if (reading.text().contains("%(cuda_")
          || file.needs().stream().anyMatch(need -> need.name().equals("CUDA"))) {
        reading.fact(Reading.Fact.NVIDIA_GPUS);
      }
      if (reading.text().contains("%(amdgcn_")) {
        reading.fact(Reading.Fact.AMD_GPUS);
      }
      Toolchains known =
          toolchains.computeIfAbsent(
              index,
              key -> new Toolchains(module -> definition(index, module, request.platform())));
      Dependencies dependencies =
          new Dependencies(known, module -> locate(index, module).isPresent(), isInstalled);
      Toolchain toolchain = request.toolchain() != null ? request.toolchain() : file.toolchain();
      return new Translation(file, toolchain, request.platform(), events).recipe(dependencies);
    } catch (Failure e) {
      throw e.location() != null ? e : e.at(Location.of(reading.file()));
    }
  }

  private Easyconfig evaluate(
      Path file, String text, Platform platform, Function<Toolchain, String> cudaOf) {
    return new Easyconfig(
        Parameters.evaluate(file, text, new Constants(platform.arch(), environment)),
        platform,
        environment,
        cudaOf);
  }

  private String cudaOf(Toolchain toolchain, Reading reading) {
    return definition(
            reading.index(),
            new ModuleName(toolchain.name(), toolchain.version()),
            reading.request().platform())
        .stream()
        .flatMap(definition -> definition.needs().stream())
        .filter(need -> need.name().startsWith("CUDA"))
        .map(Easyconfig.Need::version)
        .findFirst()
        .orElse("");
  }

  private Optional<Easyconfig> definition(
      RecipeIndex index, ModuleName toolchain, Platform platform) {
    return locate(index, toolchain)
        .map(
            file ->
                evaluate(file, TextFiles.read(file, Reading.MOST_BYTES), platform, below -> ""));
  }

  private static Optional<Path> locate(RecipeIndex index, ModuleName module) {
    return index.locate(module.name() + "-" + module.version() + ".eb");
  }
}
