package ladle.dsl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import ladle.dsl.language.Values;
import ladle.model.Value;

/** Makes what a rule adds to a stage win over what the recipe, its kind and its file say. */
final class Overruling {
  private final Stage stage;
  private final int arguments;
  private final Map<String, Value> definitions;
  private final Map<String, Value> variables;

  /** Looks at the stage before the rule runs. */
  Overruling(Stage stage) {
    this.stage = stage;
    arguments = stage.arguments.size();
    definitions = new HashMap<>(stage.definitions);
    variables = new HashMap<>(stage.variables);
  }

  /** {@code claim} hears of each option that the rule added, with its whole word. */
  void settle(BiConsumer<String, String> claim) {
    String flag = stage.kind == Stage.Kind.CMAKE || stage.kind == Stage.Kind.MESON ? "-D" : "";
    Set<String> options = new HashSet<>();
    for (Value word : stage.arguments.subList(arguments, stage.arguments.size())) {
      String option = ShellCommand.optionOf(Values.knownText(word));
      if (!option.isEmpty() && options.add(option)) {
        claim.accept(option, Values.knownText(word));
        stage
            .definitions
            .keySet()
            .removeIf(name -> option.equals(flag + name) && definitions.containsKey(name));
      }
    }
    for (String name : changed(definitions, stage.definitions)) {
      options.add(ShellCommand.optionOf(flag + name + "="));
      claim.accept(
          flag + name,
          flag + name + "=" + Values.knownText(stage.definitions.getOrDefault(name, Value.of(""))));
    }
    stage
        .arguments
        .subList(0, arguments)
        .removeIf(word -> options.contains(ShellCommand.optionOf(Values.knownText(word))));
    if (stage.configure.command != null) {
      stage.configure.command.overrule(options);
    }
    for (StepDraft step : List.of(stage.build, stage.test, stage.install)) {
      if (step.command != null) {
        step.command.overrule(changed(variables, stage.variables));
      }
    }
  }

  private static Set<String> changed(Map<String, Value> before, Map<String, Value> after) {
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    names.removeIf(name -> Objects.equals(before.get(name), after.get(name)));
    return names;
  }
}
