package ladle.stack;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.model.Asked;
import ladle.model.Attachment;
import ladle.model.Circumstances;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.Provenance;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Release;
import ladle.model.Ruled;
import ladle.model.Value;

/**
 * How a recipe differs from the one that an installation was made from, and whether the site's
 * files or only a newer Ladle made the difference.
 */
final class RecipeChanges {
  /** A part of a recipe that can differ. */
  enum Aspect {
    PATCHES("its list of patches changed"),
    DEPENDENCIES("its list of dependencies changed"),
    COMPILERS("its toolchain names other compilers"),
    WORK("its build steps changed"),
    MODULE("its module changed");

    private final String clause;

    Aspect(String clause) {
      this.clause = clause;
    }

    boolean differs(Recipe one, Recipe other) {
      return switch (this) {
        case PATCHES -> !Asked.patches(one).equals(Asked.patches(other));
        case DEPENDENCIES ->
            !one.dependencies().equals(other.dependencies())
                || !one.toolchainModule().equals(other.toolchainModule());
        case COMPILERS -> !one.namedCompilers().equals(other.namedCompilers());
        case WORK -> !Asked.work(one).equals(Asked.work(other));
        case MODULE ->
            !one.about().equals(other.about()) || !one.moduleSpec().equals(other.moduleSpec());
      };
    }
  }

  private final Receipt receipt;
  private final Recipe then;
  private final Recipe now;
  private final List<String> bySite = new ArrayList<>();
  private final List<String> byLadle = new ArrayList<>();
  private final Set<Aspect> changed = EnumSet.noneOf(Aspect.class);
  private final Set<Aspect> edited = EnumSet.noneOf(Aspect.class);

  RecipeChanges(Receipt receipt, Recipe now, CurrentRecipes recipes) {
    this.receipt = receipt;
    this.then = receipt.recipe();
    this.now = now;
    noteInputs(recipes);
    Stream.of(Aspect.values()).filter(aspect -> aspect.differs(then, now)).forEach(changed::add);
    if (changed.contains(Aspect.DEPENDENCIES) && namesWhatWasChosen()) {
      changed.remove(Aspect.DEPENDENCIES);
    }
    if (!changed.isEmpty()) {
      changed.stream().filter(this::isRuledOtherwise).forEach(edited::add);
      changed.stream().filter(editedBySite(recipes)).forEach(edited::add);
    }
    for (Aspect aspect : changed) {
      if (aspect != Aspect.MODULE) {
        (edited.contains(aspect) ? bySite : byLadle).add(aspect.clause);
      }
    }
    if (moduleWasEdited() && !hasCapturedAll()) {
      bySite.add("its module needs a value that only a build can capture");
    }
    if (!bySite.isEmpty() && !changedRules().isEmpty()) {
      bySite.add("the policy changed at " + String.join(", ", changedRules()));
    }
    noteRevisions();
  }

  /** What only a rebuild can take, each as a clause. */
  List<String> needingRebuild() {
    return bySite;
  }

  /** The same for what only a newer Ladle changes, which is no reason to rebuild. */
  List<String> fromNewerLadle() {
    return byLadle.stream().map(clause -> clause + " with a newer Ladle").toList();
  }

  /** Whether the site made an edit that regenerating the module takes. */
  boolean moduleWasEdited() {
    return edited.contains(Aspect.MODULE);
  }

  /** Whether there is that, or a newer Ladle's module that suits the old build. */
  boolean touchModule() {
    return moduleWasEdited() || (changed.contains(Aspect.MODULE) && hasCapturedAll());
  }

  /** A file that moves to another toolchain names a dependency exactly once that is installed. */
  private boolean namesWhatWasChosen() {
    List<Dependency> before = then.dependencies();
    List<Dependency> after = now.dependencies();
    return then.toolchainModule().equals(now.toolchainModule())
        && before.size() == after.size()
        && IntStream.range(0, before.size())
            .allMatch(
                i ->
                    before.get(i).equals(after.get(i))
                        || (before.get(i) instanceof Dependency.OnRecipe loose
                            && after.get(i) instanceof Dependency.OnModule exact
                            && loose.name().equals(exact.name())
                            && loose.role() == exact.role()
                            && receipt.build().modules().contains(exact)));
  }

  private boolean hasCapturedAll() {
    return now.moduleSpec().environment().stream()
        .flatMap(change -> change.value().refs())
        .allMatch(
            ref ->
                !(ref instanceof Value.Captured value)
                    || receipt.captured().containsKey(value.name()));
  }

  /** The installed recipe with that edit, and no other. */
  Recipe withModuleEdit() {
    Recipe.Builder recipe = then.toBuilder();
    recipe.about = now.about();
    recipe.moduleSpec = now.moduleSpec();
    if (then.provenance() != null
        || (!receipt.adopted() && !now.ruled().changes(false).isEmpty())) {
      List<Ruled.Mark> marks =
          Stream.concat(
                  then.ruled().marks().stream().filter(Ruled.Mark::reachesBuild),
                  now.ruled().marks().stream().filter(mark -> !mark.reachesBuild()))
              .toList();
      recipe.provenance = then.origins().with(edit -> edit.policy = then.ruled().withMarks(marks));
    }
    return recipe.build();
  }

  private boolean isRuledOtherwise(Aspect aspect) {
    return !then.ruled().changes(true).equals(now.ruled().changes(true))
        || (aspect == Aspect.MODULE
            && !then.ruled().changes(false).equals(now.ruled().changes(false)));
  }

  /** The rules that now say something new of the build, or said something that is gone. */
  private List<String> changedRules() {
    Set<String> places = new LinkedHashSet<>();
    for (List<Ruled> pair :
        List.of(List.of(now.ruled(), then.ruled()), List.of(then.ruled(), now.ruled()))) {
      List<String> other = pair.get(1).changes(true);
      pair.get(0).marks().stream()
          .filter(mark -> mark.reachesBuild() && !other.contains(mark.change()))
          .forEach(mark -> places.add(Path.of(mark.file()).getFileName() + ":" + mark.line()));
      if (!places.isEmpty()) {
        break;
      }
    }
    return List.copyOf(places);
  }

  private Predicate<Aspect> editedBySite(CurrentRecipes recipes) {
    Map<String, String> texts = now.origins().texts();
    Circumstances built = receipt.circumstances();
    if (receipt.isOfFirstRelease()) {
      return new FormatOneEdits(receipt, now)::reach;
    } else if (built != null && built.ladle().equals(Release.fingerprint())) {
      return aspect -> true;
    }
    // The files as they were, under today's Ladle, differ from today's only by the site's edits.
    Optional<Recipe> unedited =
        texts.equals(then.origins().texts()) ? Optional.of(now) : recipes.asWritten(receipt);
    return aspect -> unedited.map(old -> aspect.differs(old, now)).orElse(true);
  }

  private void noteInputs(CurrentRecipes recipes) {
    if (!sameSources()) {
      (Release.ships(Path.of(now.home())) ? byLadle : bySite).add("its sources changed");
    }
    Set<String> entering = receipt.build().attachments().isEmpty() ? Set.of() : Asked.filesOf(now);
    for (Attachment old : receipt.build().attachments()) {
      if (entering.contains(old.name())) {
        recipes
            .changedFile(now, old)
            .ifPresent(
                file -> (Release.ships(file) ? byLadle : bySite).add(old.name() + " changed"));
      }
    }
  }

  private void noteRevisions() {
    for (Provenance.Definition definition : now.origins().definitions()) {
      // Release 0.1 built as the first revision of every kind does.
      int built =
          then.origins().definitions().stream()
              .filter(old -> old.name().equals(definition.name()))
              .mapToInt(Provenance.Definition::revision)
              .findFirst()
              .orElse(receipt.isOfFirstRelease() ? 1 : definition.revision());
      if (definition.revision() > built) {
        bySite.add(
            definition.name()
                + " raised its revision from "
                + built
                + " to "
                + definition.revision()
                + ", so older builds are wrong");
      }
    }
  }

  /** A new URL or a new alternative changes nothing, as long as the same bytes are accepted. */
  private boolean sameSources() {
    boolean same = then.sources().size() == now.sources().size();
    for (int i = 0; same && i < then.sources().size(); i++) {
      List<Download> accepted = now.sources().get(i).downloads();
      same =
          then.sources().get(i).downloads().stream()
              .filter(this::wasUsed)
              .allMatch(used -> accepted.stream().anyMatch(form -> sameContent(used, form)));
    }
    return same;
  }

  private boolean wasUsed(Download download) {
    return receipt.adopted()
        || receipt.sources().stream().anyMatch(used -> used.fileName().equals(download.fileName()));
  }

  private static boolean sameContent(Download old, Download download) {
    return (old.checksums().isEmpty()
            || !Collections.disjoint(old.checksums(), download.checksums()))
        && Objects.equals(old.git(), download.git())
        && old.patches().equals(download.patches());
  }
}
