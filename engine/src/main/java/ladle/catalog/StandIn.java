package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Action;
import ladle.model.ModuleNotes;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeOption;
import ladle.model.RecipeRequest;
import ladle.model.Release;
import ladle.model.Value;

/**
 * A Groovy recipe of the same name and version that builds a .eb file in place of its easyblock.
 * The .eb file still names the module and its dependencies.
 */
record StandIn(
    Catalog catalog, Reading reading, Description description, Path file, KindReader kinds) {
  static final String OPTION = Provenance.STAND_IN;

  /** The file's parameters that count although a recipe stands in. */
  static final Set<String> FROM_THE_FILE =
      Stream.concat(
              Stream.of(
                  "dependencies",
                  "builddependencies",
                  "hiddendependencies",
                  "osdependencies",
                  "group",
                  "moduleclass"),
              Stream.of(ModuleNotes.Topic.values()).map(topic -> topic.parameter))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern FILING = Pattern.compile("\\b(moduleName|moduleClass|opensLevel) ");

  static Optional<StandIn> find(
      Catalog catalog, Reading reading, Description description, KindReader kinds) {
    Recipe outline = description.outline();
    // A suffix marks a variant, such as one with CUDA, that the plain recipe would not give.
    if (!outline.suffix().isEmpty()
        || PackageTables.list("generalKinds").contains(description.main().kind())) {
      return Optional.empty();
    }
    return catalog
        .index()
        .locate(outline.name() + "-" + outline.version() + RecipeFiles.GROOVY)
        .map(file -> new StandIn(catalog, reading, description, file, kinds));
  }

  /** With the option that chooses between a kind and a shipped stand-in. */
  static Recipe offering(Recipe recipe, boolean chosen) {
    Recipe.Builder offered = recipe.toBuilder();
    offered.options.add(
        new RecipeOption(
            OPTION,
            RecipeOption.Type.BOOLEAN,
            String.valueOf(chosen),
            "false",
            List.of(),
            "Build by Ladle's own recipe for this version, with its sources"));
    return offered.build();
  }

  boolean isShipped() {
    return Release.ships(file);
  }

  Recipe recipe() {
    Recipe outline = description.outline();
    RecipeRequest asked = reading.request();
    Reading inner =
        new Reading(
            file,
            new RecipeRequest(asked.options(), asked.platform(), outline.toolchain()),
            reading.index());
    Recipe own = catalog.loadStandIn(inner);
    reading.factsRead().putAll(inner.factsRead());
    Recipe.Builder merged = own.toBuilder();
    merged.file = outline.file();
    merged.module = outline.module();
    merged.toolchain = outline.toolchain();
    merged.moduleSpec = own.moduleSpec().withNotes(notesOver(own));
    FROM_THE_FILE.forEach(
        name -> merged.obstacles.removeIf(why -> why.contains(Choices.lacks(name))));
    merged.dependencies.clear();
    merged.dependencies.addAll(outline.dependencies());
    inner
        .ruling()
        .addedNeeds()
        .forEach(added -> merged.dependencies.add(description.resolve(added)));
    merged.requirements.addAll(outline.requirements());
    for (String name : unmetRoots(own, merged.build())) {
      merged.obstacles.add(
          Assembly.lacking(description.main().kind())
              + ", and "
              + file.getFileName()
              + ", which could stand in, needs "
              + name
              + ", on which the file does not depend");
    }
    merged.provenance =
        own.origins()
            .with(
                edit -> {
                  edit.variables = outline.origins().variables();
                  edit.hiddenNeeds = outline.origins().hiddenNeeds();
                  edit.standIn = file.toString();
                  if (own.ruled().group() == null && outline.ruled().group() != null) {
                    edit.policy = own.ruled().restrictedAs(outline.ruled());
                  }
                });
    return merged.build();
  }

  /** The file says where the module is filed, and so gives a rule that names it its facts. */
  private ModuleNotes notesOver(Recipe own) {
    ModuleNotes ofFile = description.module().noted();
    if (own.ruled().changes(false).stream().anyMatch(FILING.asPredicate())) {
      // With a reading of its own, since the rules' marks are those of the recipe.
      Reading again =
          new Reading(
              reading.file(),
              new RecipeRequest(
                  Map.of(), reading.request().platform(), reading.request().toolchain()),
              reading.index());
      ofFile =
          kinds
              .guarded(
                  reading.file(), () -> new Assembly(again, description, kinds).moduleWithoutKind())
              .noted();
    }
    return own.moduleSpec().noted().and(ofFile);
  }

  /** The packages whose folders the recipe uses, and that the easyconfig does not bring. */
  private static Set<String> unmetRoots(Recipe own, Recipe outline) {
    List<Action> actions = new ArrayList<>(own.environment());
    own.steps().forEach(step -> actions.addAll(step.actions()));
    actions.addAll(own.moduleSpec().environment());
    Set<String> names = new TreeSet<>();
    for (Value.Ref ref :
        actions.stream()
            .flatMap(action -> action.values().stream())
            .flatMap(Value::refs)
            .toList()) {
      if (ref instanceof Value.DependencyRoot root) {
        names.add(root.name());
      }
    }
    names.remove(outline.toolchain().name());
    outline.dependencies().forEach(dependency -> names.remove(dependency.name()));
    return names;
  }
}
