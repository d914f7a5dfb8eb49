package ladle.authoring;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Recipe;
import ladle.model.Step;
import ladle.model.Value;

/** Writes steps: as a stage where one gives the very same commands, else one by one. */
final class GroovySteps {
  static final String INDENT = "    ";

  private static final Value PREFIX = new Value.Prefix();
  private static final Value JOBS = Value.concat(List.of(Value.of("-j"), new Value.Jobs(0)));
  private static final List<String> STAGE_STEPS = List.of("configure", "build", "test", "install");

  private final Recipe recipe;
  private final GroovyValues values;

  GroovySteps(Recipe recipe, GroovyValues values) {
    this.recipe = recipe;
    this.values = values;
  }

  /** Where a step runs, whether or not it says so. */
  static Value folderOf(Step step, Recipe recipe) {
    return step.directory() != null ? step.directory() : usualFolder(recipe);
  }

  private static Value usualFolder(Recipe recipe) {
    return recipe.sources().isEmpty()
        ? new Value.BuildDir()
        : new Value.SourceRoot(recipe.sources().get(0).name());
  }

  /** One paragraph for each stage or step. */
  List<String> paragraphs(boolean withStages) {
    List<String> paragraphs = new ArrayList<>();
    Deque<Step> left = new ArrayDeque<>(recipe.steps());
    while (!left.isEmpty()) {
      Step step = left.removeFirst();
      Optional<String> stage =
          withStages && step.name().endsWith("configure") ? stage(step, left) : Optional.empty();
      paragraphs.add(stage.orElseGet(() -> step(step)));
    }
    return paragraphs;
  }

  private String step(Step step) {
    Value folder = folderOf(step, recipe);
    String place = folder.equals(usualFolder(recipe)) ? "" : ", in: " + folder(folder);
    return block("", "step(" + GroovyValues.quote(step.name()) + place + ")", step.actions());
  }

  /** A folder inside the first source is named from there. */
  private String folder(Value folder) {
    return folder instanceof Value.Concat path
            && path.parts().size() == 2
            && path.parts().get(0).equals(usualFolder(recipe))
            && path.parts().get(1) instanceof Value.Text rest
            && rest.text().matches("/\\w.*")
        ? GroovyValues.quote(rest.text().substring(1))
        : values.of(folder);
  }

  /** Takes the steps that belong with {@code configure} from {@code left}, if they make a stage. */
  private Optional<String> stage(Step configure, Deque<Step> left) {
    if (configure.actions().size() != 1
        || !(configure.actions().get(0) instanceof Action.Run run)
        || !run.equals(Action.Run.of(run.argv()))) {
      return Optional.empty();
    }
    String qualifier =
        configure.name().substring(0, configure.name().length() - "configure".length());
    List<String> head =
        new ArrayList<>(
            qualifier.isEmpty()
                ? List.of()
                : List.of(GroovyValues.quote(qualifier.replaceFirst(":$", ""))));
    StringBuilder body = new StringBuilder();
    List<Value> argv = run.argv();
    Value folder = folderOf(configure, recipe);
    String builder = "make";
    if (qualifier.isEmpty()
        && startsWith(argv, List.of(Value.of("./configure"), prefixed("--prefix=", PREFIX)))) {
      from(folder, head);
      body.append(statement("args", argv.subList(2, argv.size())));
    } else if (argv.size() > 2
        && startsWith(argv, Value.words("cmake", "-S"))
        && cmakeSettings(argv.subList(3, argv.size()), body)) {
      from(argv.get(2), head);
      head.add("in: " + values.of(folder));
      builder = argv.get(5).equals(Value.of("-G")) ? "ninja" : "make";
    } else {
      return Optional.empty();
    }
    boolean cmake = argv.get(0).equals(Value.of("cmake"));
    for (String name : STAGE_STEPS.subList(1, STAGE_STEPS.size())) {
      boolean present =
          !left.isEmpty()
              && left.getFirst().name().equals(qualifier + name)
              && folderOf(left.getFirst(), recipe).equals(folder);
      body.append(edit(name, present ? left.removeFirst().actions() : List.of(), builder, cmake));
    }
    String opening =
        (cmake ? "cmake" : "autotools")
            + (head.isEmpty() && !body.isEmpty() ? "" : "(" + String.join(", ", head) + ")");
    return Optional.of(body.isEmpty() ? opening + "\n" : opening + " {\n" + body + "}\n");
  }

  private void from(Value source, List<String> head) {
    if (!source.equals(usualFolder(recipe))) {
      head.add("from: " + folder(source));
    }
  }

  /** What follows the source folder on CMake's command line; false if the stage cannot say it. */
  private boolean cmakeSettings(List<Value> words, StringBuilder body) {
    boolean ninja = startsWith(words, Value.words("-B", ".", "-G", "Ninja"));
    List<Value> rest = words.subList(Math.min(words.size(), ninja ? 4 : 2), words.size());
    String typeFlag = "-DCMAKE_BUILD_TYPE=";
    if (!startsWith(
            rest,
            List.of(
                prefixed("-DCMAKE_INSTALL_PREFIX=", PREFIX),
                Value.of("-DCMAKE_INSTALL_LIBDIR:PATH=lib")))
        || rest.size() < 3
        || !(rest.get(2) instanceof Value.Text type)
        || !type.text().startsWith(typeFlag)) {
      return false;
    }
    body.append(ninja ? statement("generator", Value.words("Ninja")) : "");
    body.append(statement("buildType", Value.words(type.text().substring(typeFlag.length()))));
    Set<String> names =
        new HashSet<>(List.of("CMAKE_INSTALL_PREFIX", "CMAKE_INSTALL_LIBDIR", "CMAKE_BUILD_TYPE"));
    List<String> definitions = new ArrayList<>();
    for (Value word : rest.subList(3, rest.size())) {
      Optional<Map.Entry<String, Value>> definition = assignment("-D", word);
      if (definition.isEmpty() || !names.add(definition.get().getKey().split(":")[0])) {
        break;
      }
      String value = values.of(definition.get().getValue());
      definitions.add(
          GroovyValues.key(definition.get().getKey())
              + ": "
              + (value.equals("'ON'") ? "true" : value.equals("'OFF'") ? "false" : value));
    }
    body.append(definitions.isEmpty() ? "" : GroovyValues.statement(INDENT, "define", definitions));
    body.append(statement("args", rest.subList(3 + definitions.size(), rest.size())));
    return true;
  }

  private static Optional<Map.Entry<String, Value>> assignment(String flag, Value word) {
    List<Value> parts =
        new ArrayList<>(word instanceof Value.Concat concat ? concat.parts() : List.of(word));
    if (!(parts.get(0) instanceof Value.Text start)
        || !start.text().matches("(?s)" + flag + "[\\w:]+=.*")) {
      return Optional.empty();
    }
    int equals = start.text().indexOf('=');
    parts.set(0, Value.of(start.text().substring(equals + 1)));
    return Optional.of(
        Map.entry(start.text().substring(flag.length(), equals), Value.concat(parts)));
  }

  /** What a stage must say to give one of its later steps exactly these actions. */
  private String edit(String name, List<Action> actions, String builder, boolean cmake) {
    if (actions.isEmpty()) {
      return name.equals("test") ? "" : statement("skip", Value.words(name));
    }
    List<Value> argv =
        actions.size() == 1
                && actions.get(0) instanceof Action.Run run
                && run.equals(Action.Run.of(run.argv()))
            ? run.argv()
            : List.of();
    List<Value> parallel = List.of(Value.of(builder), JOBS);
    List<Value> installer =
        new ArrayList<>(builder.equals("make") ? Value.words("make") : parallel);
    installer.add(Value.of("install"));
    if (name.equals("build") && startsWith(argv, parallel)) {
      return statement("targets", argv.subList(2, argv.size()));
    }
    if (name.equals("install") && startsWith(argv, installer)) {
      return (cmake ? statement("installTargets", Value.words("install")) : "")
          + statement("installArgs", argv.subList(installer.size(), argv.size()));
    }
    return block(INDENT, "replace('" + name + "')", actions);
  }

  private String statement(String word, List<Value> arguments) {
    return arguments.isEmpty() ? "" : GroovyValues.statement(INDENT, word, values.all(arguments));
  }

  private String block(String indent, String opening, List<Action> actions) {
    String body =
        actions.stream()
            .map(action -> action(indent + INDENT, action))
            .collect(Collectors.joining());
    String oneLine = indent + opening + " { " + body.strip() + " }\n";
    return body.lines().count() == 1 && oneLine.length() <= 100
        ? oneLine
        : indent + opening + " {\n" + body + indent + "}\n";
  }

  String action(String indent, Action action) {
    if (action instanceof Action.Run run) {
      return command(indent, run);
    } else if (action instanceof Action.Env change) {
      return change(indent, change);
    } else if (action instanceof Action.Copy copy) {
      List<String> arguments =
          new ArrayList<>(
              values.all(
                  copy.from().stream()
                      .map(
                          from ->
                              from instanceof Value.Glob glob
                                      && glob.pattern() instanceof Value.Text text
                                      && text.text().contains("*")
                                  ? glob.pattern()
                                  : from)
                      .toList()));
      List<Value> parts =
          new ArrayList<>(
              copy.to() instanceof Value.Concat path ? path.parts() : List.of(copy.to()));
      boolean folder = false;
      if (parts.get(parts.size() - 1) instanceof Value.Text last && last.text().endsWith("/")) {
        parts.set(parts.size() - 1, Value.of(last.text().substring(0, last.text().length() - 1)));
        folder = true;
      }
      arguments.add((folder ? "into: " : "to: ") + values.of(Value.concat(parts)));
      return GroovyValues.statement(indent, "copy", arguments);
    } else if (action instanceof Action.Chmod chmod) {
      return GroovyValues.statement(
          indent, "chmod " + GroovyValues.quote(chmod.mode()) + ",", values.all(chmod.paths()));
    } else if (action instanceof Action.Mkdir mkdir) {
      return GroovyValues.statement(indent, "mkdir", values.all(mkdir.paths()));
    }
    throw new IllegalArgumentException("no easyconfig gives " + action);
  }

  private String command(String indent, Action.Run run) {
    boolean make =
        run.captureAs() == null
            && run.argv().size() > 2
            && startsWith(run.argv(), List.of(Value.of("make"), JOBS));
    List<String> arguments =
        new ArrayList<>(values.all(run.argv().subList(make ? 2 : 0, run.argv().size())));
    if (run.captureAs() != null) {
      arguments.add(0, GroovyValues.quote(run.captureAs()));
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
    return GroovyValues.statement(
        indent, run.captureAs() != null ? "capture" : make ? "make" : "run", arguments);
  }

  String setting(Action.Env change) {
    return GroovyValues.key(change.name()) + ": " + values.of(change.value());
  }

  private String change(String indent, Action.Env change) {
    String name = GroovyValues.quote(change.name());
    if (change.operation() == EnvChange.Operation.SET) {
      return GroovyValues.statement(indent, "env", List.of(setting(change)));
    } else if (change.operation() == EnvChange.Operation.UNSET) {
      return GroovyValues.statement(indent, "unsetenv", List.of(name));
    }
    List<String> arguments = new ArrayList<>(List.of(name, values.of(change.value())));
    boolean path = change.separator().equals(":");
    if (!path && !change.separator().equals(" ")) {
      arguments.add("separator: " + GroovyValues.quote(change.separator()));
    }
    return GroovyValues.statement(
        indent,
        change.operation().name().toLowerCase(Locale.ROOT) + (path ? "Path" : "Flags"),
        arguments);
  }

  private static Value prefixed(String flag, Value value) {
    return Value.concat(List.of(Value.of(flag), value));
  }

  private static boolean startsWith(List<Value> words, List<Value> start) {
    return words.size() >= start.size() && words.subList(0, start.size()).equals(start);
  }
}
