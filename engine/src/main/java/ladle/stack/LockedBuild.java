package ladle.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.fetch.Urls;
import ladle.model.Attachment;
import ladle.model.Dependency;
import ladle.model.Handover;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeOption;
import ladle.model.RecipeRequest;
import ladle.model.Ruled;
import ladle.model.Sha256;
import ladle.model.Step;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * One build in a lock, with nothing of the host that planned it.
 *
 * @param targets none if it is the same for all
 * @param recipe absent for another tool's module that has none
 */
record LockedBuild(
    ModuleName module,
    List<String> targets,
    @Nullable Sha256 asked,
    Map<String, String> options,
    @Nullable Toolchain toolchain,
    List<Need> needs,
    @Nullable Recipe recipe,
    List<File> files,
    List<String> obstacles) {
  private static final String BESIDE_THE_LOCK = "./";
  private static final String HANDED_OVER =
      "EasyBuild builds it, with settings of the host that a lock does not hold; sync without --frozen";

  record Need(ModuleName module, boolean onlyToBuild) {}

  /** A patch or a recipe's own file: by its {@code lines} if it is text. */
  record File(String name, List<String> lines, String base64) {
    static File of(Attachment file) {
      byte[] content = file.content();
      String text = new String(content, UTF_8);
      return Arrays.equals(text.getBytes(UTF_8), content)
          ? new File(file.name(), List.of(text.split("\n", -1)), "")
          : new File(file.name(), List.of(), file.base64());
    }

    Attachment attachment() {
      return Attachment.of(
          name,
          base64.isEmpty()
              ? String.join("\n", lines).getBytes(UTF_8)
              : Base64.getDecoder().decode(base64));
    }
  }

  static LockedBuild of(Plan.Node node, @Nullable Sha256 asked, Path folder) {
    PlannedBuild build = node.build();
    if (build == null) {
      return new LockedBuild(
          node.module(), List.of(), null, Map.of(), null, List.of(), null, List.of(), List.of());
    }
    return new LockedBuild(
        node.module(),
        List.of(),
        asked,
        build.request().options(),
        build.request().toolchain(),
        build.modules().stream()
            .map(need -> new Need(need.module(), need.role() == Dependency.Role.BUILD))
            .toList(),
        portable(build.recipe(), folder),
        build.attachments().stream().map(File::of).toList(),
        build.recipe().origins().handover() == null
            ? node.obstacles()
            : Stream.concat(node.obstacles().stream(), Stream.of(HANDED_OVER)).toList());
  }

  Plan.Node node(boolean requested, Platform platform, Path folder) {
    List<Dependency.OnModule> modules =
        needs.stream()
            .map(
                need ->
                    new Dependency.OnModule(
                        need.module(),
                        need.onlyToBuild() ? Dependency.Role.BUILD : Dependency.Role.RUN))
            .toList();
    if (recipe == null) {
      return new Plan.Node(module, Plan.State.FOREIGN, requested, modules, null, List.of());
    }
    Recipe.Builder here =
        recipe
            .withUrls(
                url ->
                    Optional.of(
                        url.startsWith(BESIDE_THE_LOCK)
                            ? folder.resolve(url).normalize().toString()
                            : url))
            .toBuilder();
    here.file = folder.resolve(recipe.file()).toString();
    PlannedBuild build =
        new PlannedBuild(
            here.build(),
            new RecipeRequest(options, platform, toolchain),
            modules,
            files.stream().map(File::attachment).toList(),
            requested);
    return new Plan.Node(module, Plan.State.MISSING, requested, modules, build, obstacles);
  }

  /** Less the host's paths, and all that a comment in a recipe or a policy would change. */
  private static Recipe portable(Recipe recipe, Path folder) {
    Recipe.Builder bare = recipe.withUrls(url -> portable(url, recipe, folder)).toBuilder();
    bare.file =
        (RecipeFiles.isToolchain(recipe.file()) ? "toolchains/" : "") + nameOf(recipe.file());
    bare.options.replaceAll(
        option ->
            new RecipeOption(
                option.name(),
                option.type(),
                option.value(),
                option.defaultValue(),
                option.choices(),
                ""));
    if (recipe.origins().handover() != null) {
      bare.steps.replaceAll(
          step ->
              step.name().equals(Handover.STEP)
                  ? new Step(step.name(), step.directory(), List.of(), step.writesPrefix())
                  : step);
    }
    bare.provenance = recipe.origins().with(LockedBuild::forgetPlaces);
    return bare.build();
  }

  /** A file beside a recipe that lies elsewhere is found again by its checksum. */
  private static Optional<String> portable(String url, Recipe recipe, Path folder) {
    if (url.startsWith(folder + "/")) {
      return Optional.of(BESIDE_THE_LOCK + folder.relativize(Path.of(url)));
    }
    String beside = recipe.file().substring(0, recipe.file().lastIndexOf('/') + 1);
    return url.startsWith(beside)
        ? Optional.empty()
        : Optional.of(url.startsWith("ssh:") ? url : Urls.withoutLogin(url));
  }

  private static void forgetPlaces(Provenance.Edit origins) {
    origins.kinds = byName(origins.kinds);
    origins.toolchains = byName(origins.toolchains);
    origins.standIn = origins.standIn == null ? null : nameOf(origins.standIn);
    origins.steps = Map.of();
    origins.texts = Map.of();
    Ruled policy = origins.policy;
    if (policy != null) {
      origins.policy =
          policy.withMarks(
              policy.marks().stream()
                  .map(
                      mark ->
                          new Ruled.Mark(
                              nameOf(mark.file()), 0, mark.change(), mark.reachesBuild()))
                  .toList());
    }
  }

  private static List<Provenance.Definition> byName(List<Provenance.Definition> definitions) {
    return definitions.stream()
        .map(each -> new Provenance.Definition(each.name(), nameOf(each.file()), each.revision()))
        .toList();
  }

  private static String nameOf(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
