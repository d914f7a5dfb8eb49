package ladle.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Value;

/** The words that change environment variables: for a step, a whole build, or a module's users. */
final class EnvWords {
  static final WordTable<Consumer<Action.Env>> WORDS =
      new WordTable<Consumer<Action.Env>>()
          .does("env setenv", (changes, call) -> settings(call).forEach(changes))
          .does("unsetenv", (changes, call) -> unset(call, changes))
          .does(
              "prependPath",
              (changes, call) -> extend(call, EnvChange.Operation.PREPEND, ":").forEach(changes))
          .does(
              "appendPath",
              (changes, call) -> extend(call, EnvChange.Operation.APPEND, ":").forEach(changes))
          .does(
              "prependFlags",
              (changes, call) -> extend(call, EnvChange.Operation.PREPEND, " ").forEach(changes))
          .does(
              "appendFlags",
              (changes, call) -> extend(call, EnvChange.Operation.APPEND, " ").forEach(changes));

  private EnvWords() {}

  static String name(Argument name) {
    String text = name.text();
    boolean valid = !text.isEmpty() && !Character.isDigit(text.charAt(0));
    for (int i = 0; valid && i < text.length(); i++) {
      char c = text.charAt(i);
      valid = c == '_' || (c < 128 && Character.isLetterOrDigit(c));
    }
    if (!valid) {
      throw name.mistake(
          "'" + text + "' cannot be a variable's name",
          "write env NAME: 'value', with letters, digits and _");
    }
    return text;
  }

  private static List<Action.Env> settings(Call call) {
    if (call.size() == 1 && call.named("prepend", "append").isPresent()) {
      call.allows("prepend", "append", "separator");
      EnvChange.Operation operation =
          call.named("prepend").isPresent()
              ? EnvChange.Operation.PREPEND
              : EnvChange.Operation.APPEND;
      String name = name(call.get(0));
      String separator = call.text("separator", name.endsWith("FLAGS") ? " " : ":");
      return List.of(
          new Action.Env(
              operation,
              name,
              ValueWords.join(separator, call.named("prepend", "append").orElseThrow().values()),
              separator));
    }
    if (call.size() > 0) {
      call.allows();
    }
    return settings(call.pairs(call.name() + " NAME: 'value'"));
  }

  /** A null value unsets its variable, and a list's items are joined by spaces. */
  static List<Action.Env> settings(Map<String, Argument> pairs) {
    List<Action.Env> changes = new ArrayList<>();
    pairs.forEach(
        (key, value) -> {
          String name = name(new Argument(key, value.place()));
          changes.add(
              value.data() == null
                  ? unset(name)
                  : Action.Env.set(name, ValueWords.join(" ", value.values())));
        });
    return changes;
  }

  private static void unset(Call call, Consumer<Action.Env> changes) {
    call.allows()
        .takes(1, Call.MANY, "unsetenv 'NAME'")
        .from(0)
        .forEach(name -> changes.accept(unset(name(name))));
  }

  private static Action.Env unset(String name) {
    return new Action.Env(EnvChange.Operation.UNSET, name, Value.of(""), ":");
  }

  private static List<Action.Env> extend(Call call, EnvChange.Operation operation, String usual) {
    String separator = call.text("separator", usual);
    Map<String, List<Value>> additions = new LinkedHashMap<>();
    if (call.size() > 0) {
      call.allows("separator").takes(2, Call.MANY, call.name() + " 'NAME', value");
      additions.put(name(call.get(0)), Argument.valuesOf(call.from(1)));
    } else {
      call.allNamed()
          .forEach(
              (key, value) ->
                  additions.put(name(new Argument(key, value.place())), value.values()));
      additions.remove("separator");
    }
    List<Action.Env> changes = new ArrayList<>();
    additions.forEach(
        (name, values) ->
            values.forEach(
                value -> changes.add(new Action.Env(operation, name, value, separator))));
    if (operation == EnvChange.Operation.PREPEND) {
      // So that they end up in the order in which they were written.
      Collections.reverse(changes);
    }
    return changes;
  }
}
