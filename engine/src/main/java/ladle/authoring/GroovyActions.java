package ladle.authoring;

import static ladle.authoring.GroovyValues.quote;
import static ladle.authoring.GroovyValues.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import ladle.catalog.Chores;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Value;

/** Writes the actions that no kind gives: preparation, post-install commands and checks. */
final class GroovyActions {
  static final String INDENT = "    ";

  private static final Value JOBS = Value.concat(List.of(Value.of("-j"), new Value.Jobs(0)));

  private final GroovyValues values;

  GroovyActions(GroovyValues values) {
    this.values = values;
  }

  String block(String indent, String opening, List<Action> actions) {
    return GroovyValues.block(
        indent,
        opening,
        actions.stream()
            .map(action -> action(indent + INDENT, action))
            .collect(Collectors.joining()));
  }

  String action(String indent, Action action) {
    if (action instanceof Action.Run run) {
      return command(indent, run);
    } else if (action instanceof Action.Env change) {
      return change(indent, change);
    } else if (action instanceof Action.Copy copy) {
      List<String> arguments = new ArrayList<>(values.all(copy.from()));
      arguments.add("to: " + values.of(copy.to()));
      return statement(indent, "copy", arguments);
    } else if (action instanceof Action.Unpack unpack) {
      List<String> arguments =
          new ArrayList<>(List.of(quote(unpack.source()), "into: " + values.of(unpack.into())));
      if (unpack.strip() > 0) {
        arguments.add("strip: " + unpack.strip());
      }
      return statement(indent, "unpack", arguments);
    } else if (action instanceof Action.ApplyPatch patch) {
      List<String> arguments =
          new ArrayList<>(List.of(quote(patch.name()), "in: " + values.of(patch.directory())));
      if (patch.level() != null) {
        arguments.add("level: " + patch.level());
      }
      return statement(indent, "applyPatch", arguments);
    }
    throw new IllegalArgumentException("no easyconfig gives " + action);
  }

  private String command(String indent, Action.Run run) {
    List<Value> argv = run.argv();
    if (argv.size() > 5
        && argv.get(4) instanceof Value.Text language
        && run.equals(Chores.fixShebangs(language.text(), argv.subList(5, argv.size())))) {
      return statement(indent, "fixShebangs", values.all(argv.subList(4, argv.size())));
    }
    boolean plain = run.equals(Action.Run.of(argv));
    if (plain && argv.size() == 3 && argv.subList(0, 2).equals(Value.words("bash", "-c"))) {
      return statement(indent, "shell", List.of(values.of(argv.get(2))));
    }
    boolean make =
        plain && argv.size() > 2 && argv.subList(0, 2).equals(List.of(Value.of("make"), JOBS));
    List<String> arguments = new ArrayList<>(values.all(argv.subList(make ? 2 : 0, argv.size())));
    if (run.captureAs() != null) {
      arguments.add(0, quote(run.captureAs()));
    }
    if (run.directory() != null) {
      arguments.add("in: " + values.of(run.directory()));
    }
    if (run.stdin() != null) {
      arguments.add("stdin: " + values.of(run.stdin()));
    }
    if (!run.environment().isEmpty()) {
      arguments.add(
          run.environment().stream()
              .map(this::setting)
              .collect(Collectors.joining(", ", "env: [", "]")));
    }
    return statement(
        indent, run.captureAs() != null ? "capture" : make ? "make" : "run", arguments);
  }

  private String setting(Action.Env change) {
    return GroovyValues.key(change.name()) + ": " + values.of(change.value());
  }

  private String change(String indent, Action.Env change) {
    String name = quote(change.name());
    if (change.operation() == EnvChange.Operation.SET) {
      return statement(indent, "env", List.of(setting(change)));
    } else if (change.operation() == EnvChange.Operation.UNSET) {
      return statement(indent, "unsetenv", List.of(name));
    }
    List<String> arguments = new ArrayList<>(List.of(name, values.of(change.value())));
    boolean path = change.separator().equals(":");
    if (!path && !change.separator().equals(" ")) {
      arguments.add("separator: " + quote(change.separator()));
    }
    return statement(
        indent,
        change.operation().name().toLowerCase(Locale.ROOT) + (path ? "Path" : "Flags"),
        arguments);
  }
}
