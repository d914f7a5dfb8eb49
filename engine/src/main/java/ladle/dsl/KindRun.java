package ladle.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import ladle.catalog.Definitions;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Subject;
import ladle.catalog.Work;
import ladle.dsl.language.Argument;
import ladle.model.Check;
import ladle.model.Extension;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Suggestions;
import org.jspecify.annotations.Nullable;

/** One subject being built by a kind and its parents, with what they have said of it so far. */
final class KindRun {
  final Subject subject;
  final Lineage lineage;
  final Set<String> actedOn = new HashSet<>();
  final Set<String> declared = new HashSet<>();
  final Map<String, Argument> presumed = new LinkedHashMap<>();
  final Set<String> packed = new HashSet<>();
  final List<Check> usualChecks = new ArrayList<>();

  /** Whether a kind of its line is not for this version, and so cannot judge the file. */
  boolean outOfRange;

  Work.@Nullable Loading loading;
  @Nullable Extension extension;

  /** The unnamed stage, which takes the file's own options. */
  @Nullable Stage stage;

  private @Nullable String checker;
  private UnaryOperator<Failure> namingUser = UnaryOperator.identity();

  KindRun(Draft draft, Subject subject) {
    this.subject = subject;
    this.lineage = new Lineage(draft, Definitions.Folder.KINDS);
  }

  /** A mistake in a kind also names {@code user}, the place that asked for it. */
  void run(String kind, Supplier<Location> user) {
    namingUser =
        failure -> {
          Location where = failure.location();
          return where == null || where.file().equals(user.get().file())
              ? failure
              : failure.withDetails(List.of("the kind " + kind + " is used by " + user.get()));
        };
    try {
      lineage.run(kind);
      refuseUndeclaredDefaults();
    } catch (Failure failure) {
      throw namingUser.apply(failure);
    }
  }

  /** The same for a mistake that shows only at the end; nothing if it is in none of these kinds. */
  Optional<Failure> withUser(Failure failure) {
    Location where = failure.location();
    return lineage.members().stream()
        .filter(kind -> where != null && kind.file().equals(where.file().toString()))
        .findAny()
        .map(unused -> namingUser.apply(failure));
  }

  /** A parameter may be declared in a branch that this subject does not take. */
  private void refuseUndeclaredDefaults() {
    presumed.forEach(
        (name, value) -> {
          if (!declared.contains(name)
              && !GeneralParameters.isCommon(name)
              && !lineage.declaresSomewhere(name)) {
            throw value.mistake(
                "no parameter is named '" + name + "'",
                Suggestions.didYouMean(name, declared, "declare it with param, or leave it out"));
          }
        });
  }

  /** The first checks of a kind replace those that it inherited. */
  void addUsualChecks(List<Check> checks, boolean keepInherited) {
    if (!keepInherited && !Objects.equals(checker, lineage.current())) {
      usualChecks.clear();
    }
    checker = lineage.current();
    usualChecks.addAll(checks);
  }

  /** Known once the stage's commands are written out. */
  Set<String> parametersActedOn() {
    for (StepDraft step : stage == null ? List.<StepDraft>of() : stage.steps()) {
      boolean runs = !step.own.isEmpty() && step.replacement == null && !step.skipped;
      if (runs || step.name.endsWith("test")) {
        actedOn.addAll(GeneralParameters.AROUND_COMMANDS.getOrDefault(step.shortName(), List.of()));
      }
    }
    return actedOn;
  }
}
