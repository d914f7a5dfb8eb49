package ladle.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ladle.fs.Digests;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeOption;
import ladle.model.Release;
import ladle.model.Source;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * What a plan needs to know of a described file, kept on disk so that neither the file nor its
 * kinds need run again. An entry that is stale, damaged or cannot be written costs only that run.
 */
final class Sketches {
  /**
   * A recipe without its work. Its sources are only those that may still turn out to be obstacles.
   * The names in {@code absent} and {@code read} are those of its {@link Lookups}.
   */
  record Sketch(
      ModuleName module,
      String version,
      String toolchain,
      List<String> needs,
      Map<String, String> options,
      List<String> obstacles,
      List<String> warnings,
      List<String> absent,
      List<String> read,
      boolean readsCpu,
      @Nullable Details details) {}

  /** What most files lack. */
  private record Details(
      ModuleSpec module,
      List<Source> sources,
      List<Patch> patches,
      List<String> files,
      Provenance provenance) {}

  private static final String TO_BUILD = "to build ";

  private final Path folder;
  private final RecipeIndex index;
  private final Map<String, String> stamps = new ConcurrentHashMap<>();
  private @Nullable String ofAll;

  Sketches(Path folder, RecipeIndex index) {
    this.folder = folder;
    this.index = index;
  }

  Optional<Sketch> find(Reading reading) {
    try {
      Path file = fileOf(reading);
      String stored = file.toFile().exists() ? Files.readString(file) : "";
      int lineEnd = stored.indexOf('\n');
      if (lineEnd < 0) {
        return Optional.empty();
      }
      String json = stored.substring(lineEnd + 1);
      Sketch sketch =
          stored.startsWith(digest(ofAll() + json)) ? Json.read(json, Sketch.class) : null;
      return sketch != null && stored.startsWith(digestOfInputs(reading, sketch), lineEnd / 2)
          ? Optional.of(sketch)
          : Optional.empty();
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  /** Returns the recipe without its work, if that can be kept. */
  Recipe keep(Reading reading, Recipe recipe, List<String> warnings) {
    if (!dependsOnNothingElse(recipe, reading)) {
      return recipe;
    }
    Sketch sketch =
        new Sketch(
            recipe.module(),
            recipe.version(),
            recipe.toolchain().toString(),
            recipe.dependencies().stream()
                .map(need -> (need.role() == Dependency.Role.RUN ? "" : TO_BUILD) + need.spec())
                .toList(),
            recipe.optionValues(),
            recipe.obstacles(),
            warnings,
            reading.lookups().absent(),
            reading.lookups().read(),
            reading.factsRead().containsKey(Reading.Fact.CPU_FEATURES.name()),
            detailsOf(recipe));
    String json = Json.write(sketch);
    String entry = digest(ofAll() + json) + digestOfInputs(reading, sketch) + "\n" + json;
    try {
      if (!folder.toFile().isDirectory()) {
        Files.createDirectories(folder);
      }
      // An entry carries its own digest, so a reader passes over one that is half written.
      Files.writeString(fileOf(reading), entry);
    } catch (IOException unwritable) {
      // The file is evaluated again the next time.
    }
    return recipeOf(reading, sketch);
  }

  static Recipe recipeOf(Reading reading, Sketch sketch) {
    Recipe.Builder recipe =
        new Recipe.Builder(reading.file().toString(), sketch.module().name(), sketch.version());
    recipe.module = sketch.module();
    recipe.toolchain = Toolchain.parse(sketch.toolchain());
    sketch.needs().forEach(need -> recipe.dependencies.add(dependencyOf(need)));
    recipe.obstacles.addAll(sketch.obstacles());
    sketch
        .options()
        .forEach(
            (name, value) ->
                recipe.options.add(
                    new RecipeOption(name, RecipeOption.Type.TEXT, value, value, List.of(), "")));
    Details details = sketch.details();
    if (details != null) {
      recipe.moduleSpec = details.module();
      recipe.sources.addAll(details.sources());
      recipe.patches.addAll(details.patches());
      recipe.files.addAll(details.files());
      recipe.provenance = details.provenance();
    }
    return recipe.build();
  }

  private static Dependency.OnModule dependencyOf(String need) {
    boolean toBuild = need.startsWith(TO_BUILD);
    return new Dependency.OnModule(
        ModuleName.parse(toBuild ? need.substring(TO_BUILD.length()) : need),
        toBuild ? Dependency.Role.BUILD : Dependency.Role.RUN);
  }

  private static @Nullable Details detailsOf(Recipe recipe) {
    List<Source> doubtful = new ArrayList<>();
    for (Source source : recipe.sources()) {
      Download first = source.downloads().get(0);
      if (source.downloads().size() > 1 || !first.isVerifiable() || !first.patches().isEmpty()) {
        doubtful.add(source);
      }
    }
    Provenance origins = recipe.origins();
    boolean namesModule = recipe.moduleSpec().aliasOf() != null || origins.policy() != null;
    if (!namesModule
        && doubtful.isEmpty()
        && recipe.files().isEmpty()
        && recipe.patches().isEmpty()
        && origins.hiddenNeeds().isEmpty()
        && origins.standIn() == null) {
      return null;
    }
    return new Details(
        namesModule ? recipe.moduleSpec().withEnvironment(List.of()) : ModuleSpec.PLAIN,
        doubtful,
        recipe.patches(),
        recipe.files(),
        origins.with(
            edit -> {
              edit.kinds = recipe.files().isEmpty() ? List.of() : origins.kinds();
              edit.toolchains = List.of();
              edit.steps = Map.of();
              edit.texts = Map.of();
            }));
  }

  /**
   * No include or stand-in of the site's, nothing of the host's, and nothing that only some may
   * read.
   */
  private static boolean dependsOnNothingElse(Recipe recipe, Reading reading) {
    Set<String> others = new HashSet<>(recipe.origins().texts().keySet());
    others.remove(recipe.file());
    recipe.origins().definitions().forEach(definition -> others.remove(definition.file()));
    return others.isEmpty()
        && reading.lookups().areAll()
        && reading.ruling().isCacheable()
        && recipe.dependencies().stream().allMatch(Dependency.OnModule.class::isInstance)
        && recipe.origins().variables().isEmpty()
        && !reading.text().contains("OS_NAME")
        && !reading.text().contains("OS_VERSION")
        && recipe.ruled().group() == null;
  }

  private Path fileOf(Reading reading) {
    return folder.resolve(digest(reading.file() + "\0" + reading.request().toolchain()));
  }

  private String digestOfInputs(Reading reading, Sketch sketch) {
    Platform platform = reading.request().platform();
    StringBuilder inputs =
        new StringBuilder().append(reading.file()).append(reading.request().toolchain());
    inputs
        .append(platform.arch())
        .append(platform.cpu())
        .append(platform.nvidiaGpus())
        .append(platform.amdGpus())
        .append(sketch.readsCpu() ? Reading.Fact.CPU_FEATURES.of(platform) : "");
    inputs.append(
        index.locate(sketch.module().name() + "-" + sketch.version() + RecipeFiles.GROOVY));
    for (String need : sketch.needs()) {
      inputs.append(index.easyconfigOf(dependencyOf(need).module()).isPresent());
    }
    for (String name : sketch.absent()) {
      inputs.append(index.locate(name).isPresent());
    }
    for (String name : sketch.read()) {
      inputs.append(
          stamps.computeIfAbsent(
              name, unseen -> index.locate(name).map(Sketches::stampOf).orElse("")));
    }
    return digest(inputs.append(reading.text()).toString());
  }

  /**
   * Ladle itself, which also stands for this format's version, the policy, and the site's kinds and
   * toolchains.
   */
  private synchronized String ofAll() {
    if (ofAll == null) {
      StringBuilder all =
          new StringBuilder(Release.fingerprint()).append(index.policy().fingerprint());
      for (Definitions.Folder each : Definitions.Folder.values()) {
        for (Path file : index.definitions(each).files()) {
          all.append(Release.ships(file) ? "" : stampOf(file));
        }
      }
      ofAll = digest(all.toString());
    }
    return ofAll;
  }

  private static String stampOf(Path file) {
    try {
      return file + Digests.crcs(Files.readAllBytes(file));
    } catch (IOException toldIfItIsUsed) {
      return file.toString();
    }
  }

  private static String digest(String text) {
    return Digests.crcs(text.getBytes(UTF_8));
  }
}
