package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import ladle.model.Action;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * What the build answers to an {@link Action.When} or an {@link Action.Each}.
 *
 * @param found the paths that a loop goes through; for a condition, empty if it is false
 */
record LateLogic(Action action, List<String> found) {
  /** Performs an inner action; {@code item} is the loop's path, and empty under a condition. */
  interface Performer {
    void perform(Action inner, String item) throws IOException;
  }

  /** All of the action but what is inside it, or null for an action that holds no others. */
  static @Nullable Action questionOf(Action action) {
    if (action instanceof Action.When when) {
      return new Action.When(when.condition(), List.of(), List.of());
    }
    return action instanceof Action.Each each
        ? new Action.Each(each.name(), each.pattern(), List.of())
        : null;
  }

  static LateLogic ask(Action action, Scope scope) {
    if (action instanceof Action.Each each) {
      return new LateLogic(
          action,
          matches(Globs.patternOf(each.pattern(), scope), scope).stream()
              .map(path -> path.replaceAll("/\\.(?=/|$)", ""))
              .toList());
    }
    return new LateLogic(
        action, holds(((Action.When) action).condition(), scope) ? List.of("") : List.of());
  }

  private static boolean holds(Action.Condition condition, Scope scope) {
    if (condition instanceof Action.Condition.Exists exists) {
      return matches(Globs.patternOf(exists.path(), scope), scope).stream()
          .anyMatch(path -> Files.exists(scope.directory().resolve(path)));
    }
    Action.Condition.Matches matches = (Action.Condition.Matches) condition;
    return Pattern.compile(matches.pattern(), Pattern.MULTILINE)
        .matcher(scope.text(matches.text()))
        .find();
  }

  private static List<String> matches(String pattern, Scope scope) {
    if (pattern.isEmpty()) {
      throw Failure.work("a path in the recipe is empty");
    }
    return Globs.matches(scope.directory(), pattern.endsWith("/") ? pattern + "." : pattern);
  }

  boolean choosesNothing() {
    return found.isEmpty() && !(action instanceof Action.When when && !when.otherwise().isEmpty());
  }

  /** Goes through the actions that the answer chooses. */
  void follow(Scope scope, Performer performer) throws IOException {
    if (action instanceof Action.When when) {
      for (Action inner : found.isEmpty() ? when.otherwise() : when.then()) {
        performer.perform(inner, "");
      }
      return;
    }
    Action.Each each = (Action.Each) action;
    Map<String, String> captured = scope.context().captured();
    String outer = captured.get(each.name());
    try {
      for (String item : found) {
        captured.put(each.name(), item);
        for (Action inner : each.actions()) {
          performer.perform(inner, item);
        }
      }
    } finally {
      captured.compute(each.name(), (name, item) -> outer);
    }
  }
}
