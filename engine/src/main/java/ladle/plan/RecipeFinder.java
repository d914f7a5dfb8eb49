package ladle.plan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.catalog.Definitions;
import ladle.catalog.Extensions;
import ladle.catalog.PackageTables;
import ladle.catalog.ToolchainFacts;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/** Finds the recipe file that a spec or a dependency means, or says what is near. */
final class RecipeFinder {
  private final Catalog catalog;
  private final Path folder;
  private final Map<String, Optional<Catalog.Match>> matches = new HashMap<>();

  /** The folders of the recipe files among {@code specs} are searched first. */
  RecipeFinder(Catalog catalog, Path folder, List<String> specs) {
    this.folder = folder;
    Catalog widened = catalog;
    Set<Path> added = new HashSet<>();
    for (String spec : specs) {
      Path parent = fileOf(spec).map(Path::getParent).orElse(null);
      if (parent != null && added.add(parent)) {
        widened = widened.withFolder(parent);
      }
    }
    this.catalog = widened;
  }

  Catalog catalog() {
    return catalog;
  }

  /** A match's toolchain is set only when the spec itself names one, as a module's name does. */
  Optional<Catalog.Match> find(String spec) {
    return matches.computeIfAbsent(spec, this::lookUp);
  }

  private Optional<Catalog.Match> lookUp(String spec) {
    Optional<Path> file = fileOf(spec);
    if (file.isPresent()) {
      return Optional.of(new Catalog.Match(file.get(), null));
    }
    String[] parts = spec.split("/", -1);
    if (looksLikePath(spec) && (parts.length > 1 || !RecipeFiles.isEasyconfig(spec))) {
      throw Failure.request("there is no recipe file " + folder.resolve(spec).normalize())
          .withFix("check the path, or name a package as NAME or NAME/VERSION");
    }
    String version = parts.length > 1 && !parts[1].isEmpty() ? parts[1] : null;
    return catalog
        .find(parts[0], version)
        .map(found -> new Catalog.Match(found, null))
        .or(
            () ->
                version == null
                    ? Optional.empty()
                    : catalog.findModule(new ModuleName(parts[0], version)));
  }

  /** The toolchain under the spelling of its recipe, since names match in any letter case. */
  @Nullable Toolchain spell(@Nullable Toolchain typed) {
    if (typed == null || typed.isSystem() || catalog.names().contains(typed.name())) {
      return typed;
    }
    Set<String> defined = catalog.index().definitions(Definitions.Folder.TOOLCHAINS).names();
    if (defined.contains(typed.name())) {
      return typed;
    }
    return Stream.concat(catalog.names().stream(), defined.stream())
        .filter(typed.name()::equalsIgnoreCase)
        .findFirst()
        .map(name -> new Toolchain(name, typed.version()))
        .orElse(typed);
  }

  Failure missing(String spec, List<String> chain) {
    String name = spec.split("/", -1)[0];
    List<String> versions = catalog.versions(name);
    String fix =
        versions.isEmpty()
            ? Suggestions.didYouMean(
                name,
                catalog.names(),
                "try ladle search WORD, or add a folder of recipes with --recipes DIR")
            : name + " has recipes for " + String.join(", ", versions);
    if (versions.isEmpty() && chain.isEmpty()) {
      fix =
          catalog.extensions().named(name).stream()
              .reduce((older, newer) -> newer)
              .map(RecipeFinder::advice)
              .orElse(fix);
    }
    List<String> neededBy =
        chain.isEmpty() ? List.of() : List.of("needed by " + String.join(" -> ", chain));
    return Failure.request("no recipe for " + spec).withDetails(neededBy).withFix(fix);
  }

  /** A library's own .eb files often end where a bundle took it in. */
  Optional<String> newerInBundle(String spec, Recipe newest) {
    boolean mayBeBundled =
        spec.equalsIgnoreCase(newest.name())
            && RecipeFiles.isEasyconfig(newest.file())
            && newest.dependencies().stream()
                .anyMatch(
                    need ->
                        need.role() == Dependency.Role.RUN
                            && PackageTables.list("interpreters").contains(need.name()));
    return mayBeBundled
        ? catalog
            .extensions()
            .newestInBundles(spec)
            .filter(found -> Versions.compare(found.version(), newest.version()) > 0)
            .map(
                found ->
                    newest.module()
                        + " is the newest with a recipe of its own, but "
                        + advice(found))
        : Optional.empty();
  }

  private static String advice(Extensions.Found found) {
    return "%s %s is an extension of %s; 'ladle search %1$s' lists all"
        .formatted(found.name(), found.version(), found.bundle());
  }

  Failure missingToolchain(ModuleName module, List<String> chain) {
    Failure missing = missing(module.toString(), chain);
    return catalog.versions(module.name()).isEmpty()
        ? missing.withDetails(
            List.of(
                "if it is your site's toolchain, list its modules with dep in "
                    + ToolchainFacts.fileFor(Toolchain.of(module))))
        : missing;
  }

  private Optional<Path> fileOf(String spec) {
    return looksLikePath(spec)
        ? Optional.of(folder.resolve(spec).normalize()).filter(Files::isRegularFile)
        : Optional.empty();
  }

  private static boolean looksLikePath(String spec) {
    return RecipeFiles.isRecipe(spec)
        || spec.startsWith(".")
        || spec.indexOf('/') == 0
        || spec.indexOf('/') != spec.lastIndexOf('/');
  }
}
