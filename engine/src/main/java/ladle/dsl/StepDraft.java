package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Action;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A step while the recipe may still edit it. */
final class StepDraft {
  final String name;
  final List<Action> environment = new ArrayList<>();
  final List<Action> before = new ArrayList<>();
  final List<Action> after = new ArrayList<>();

  /** What its stage or its own block gave it. */
  List<Action> own = List.of();

  @Nullable List<Action> replacement;
  @Nullable Value directory;

  /** Where its before-actions run, if that is not its own folder. */
  @Nullable Value preparesIn;

  /** Whether {@link #own} is a stage's configure, build or test, which install nothing. */
  boolean ownIsHarmless;

  /** Whether it writes to the prefix, whatever its actions mention. */
  boolean installs;

  boolean skipped;

  /** What a kind or the file puts around its stage's command. */
  @Nullable ShellCommand command;

  /** The kinds that gave or edited it. */
  final Set<String> shapers = new LinkedHashSet<>();

  StepDraft(String name) {
    this.name = name;
  }

  /** Its name inside its stage. */
  String shortName() {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  ShellCommand command() {
    if (command == null) {
      command = new ShellCommand();
    }
    return command;
  }

  boolean hasOwnProgram() {
    return command != null && command.program != null;
  }

  boolean isEmpty() {
    return skipped || (before.isEmpty() && after.isEmpty() && body().isEmpty());
  }

  boolean isHarmless() {
    return ownIsHarmless
        && replacement == null
        && Stream.concat(before.stream(), after.stream()).allMatch(Action.Env.class::isInstance);
  }

  List<Action> actions() {
    List<Action> all = new ArrayList<>(environment);
    all.addAll(preparesIn == null ? before : Relocation.into(preparesIn, before));
    all.addAll(body());
    all.addAll(after);
    return all;
  }

  private List<Action> body() {
    return replacement != null ? replacement : own;
  }
}
