package ladle.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Step;
import ladle.model.Value;
import ladle.modulefile.InterpreterFolders;

/** What pip needs of a build's environment. */
final class Pip {
  private static final String CONFIG_FILE = "PIP_CONFIG_FILE";

  /** These say where packages come from. The rest say how and where to install them. */
  private static final Set<String> KEPT =
      Set.of(
          CONFIG_FILE,
          "PIP_INDEX_URL",
          "PIP_EXTRA_INDEX_URL",
          "PIP_NO_INDEX",
          "PIP_FIND_LINKS",
          "PIP_TRUSTED_HOST",
          "PIP_PROXY",
          "PIP_CERT",
          "PIP_CLIENT_CERT");

  private Pip() {}

  /** Applies a module's change, unless it sets one of the habits that sites give users' pip. */
  static void applyUnlessHabit(EnvChange change, Map<String, String> variables) {
    if (!change.name().startsWith("PIP_") || KEPT.contains(change.name())) {
      change.applyTo(variables);
    }
    if (change.name().equals(CONFIG_FILE)) {
      variables.putIfAbsent("PIP_REQUIRE_VIRTUALENV", "false");
      variables.putIfAbsent("PIP_USER", "false");
    }
  }

  /** Whether it is a step of the pip stage, or does what those do. */
  static boolean runsIn(Step step) {
    return step.actions().stream()
        .flatMap(action -> action.withInner().stream())
        .anyMatch(
            action ->
                action instanceof Action.Run run
                    && run.argv().size() > 2
                    && List.of(Value.words("-m", "pip"), Value.words("-m", "pytest"))
                        .contains(run.argv().subList(1, 3)));
  }

  /** The changes that show a step the packages that earlier ones installed, and their programs. */
  static List<Action.Env> seeing(Path prefix) {
    List<Action.Env> changes = new ArrayList<>();
    for (String libraries : List.of("lib64", "lib")) {
      InterpreterFolders.python(prefix.resolve(libraries))
          .forEach(folder -> changes.add(prepend("PYTHONPATH", folder)));
    }
    if (!changes.isEmpty()) {
      changes.add(prepend("PATH", prefix.resolve("bin")));
    }
    return changes;
  }

  private static Action.Env prepend(String name, Path folder) {
    return new Action.Env(EnvChange.Operation.PREPEND, name, Value.of(folder.toString()), ":");
  }
}
