package ladle.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Place;
import ladle.model.Action;
import ladle.model.Names;
import ladle.model.Suggestions;
import ladle.model.Value;

/** Commands whose output becomes a late value. */
final class Captures {
  private final Set<String> defined = new HashSet<>();
  private final Map<String, Place> referred = new LinkedHashMap<>();
  private final Map<String, Action.Run> unplaced = new LinkedHashMap<>();

  private final Draft draft;
  private final List<Action.Run> probes = new ArrayList<>();
  private int items;

  Captures(Draft draft) {
    this.draft = draft;
  }

  /** The commands that run before any step of a described file. */
  List<Action.Run> probes() {
    return probes;
  }

  String nameForItem() {
    return "path" + ++items;
  }

  Object inStep(Call call, List<Action> actions) {
    return capture(call, actions::add);
  }

  /** Outside a step, the command runs just before its value is first used, or else last of all. */
  Object outsideSteps(Call call) {
    boolean first = call.take("first").map(Argument::truth).orElse(false);
    if (first && call.size() > 0 && defined.contains(call.get(0).text())) {
      return new Late(new Value.Captured(call.get(0).text()));
    }
    return capture(
        call,
        first && draft.description() != null
            ? probes::add
            : run -> unplaced.put(call.get(0).text(), run));
  }

  private Object capture(Call call, Consumer<Action.Run> place) {
    Argument named = call.takes(1, Call.MANY, "capture('NAME', 'program', 'argument')").get(0);
    String name = named.placing(() -> Names.requirePlain("a captured value's name", named.text()));
    Optional<String> pattern = call.take("pattern").map(Argument::regex);
    if (call.size() == 1) {
      call.allows();
      referred.putIfAbsent(name, named.place());
    } else if (defined.add(name)) {
      place.accept(ActionWords.run(call, call.from(1), name));
    } else {
      throw named.mistake(
          "'" + name + "' is captured twice", "refer to it with captured('" + name + "')");
    }
    Value output = new Value.Captured(name);
    return new Late(pattern.isPresent() ? new Value.Match(output, pattern.get()) : output);
  }

  /** The actions, with the captures that they need put in front of them. */
  List<Action> placeIn(List<Action> actions) {
    if (unplaced.isEmpty()) {
      return actions;
    }
    List<Action> all = new ArrayList<>();
    for (Action action : actions) {
      for (Value.Ref ref : action.values().stream().flatMap(Value::refs).toList()) {
        Action.Run needed =
            ref instanceof Value.Captured captured ? unplaced.remove(captured.name()) : null;
        if (needed != null) {
          all.addAll(placeIn(List.of(needed)));
        }
      }
      all.add(action);
    }
    return all;
  }

  /** The captures that no step needed. */
  List<Action> finish() {
    referred.forEach(
        (name, place) -> {
          if (!defined.contains(name)) {
            throw place.mistake(
                "nothing is captured as '" + name + "'",
                Suggestions.didYouMean(name, defined, "add capture('" + name + "', 'program')"));
          }
        });
    return List.copyOf(unplaced.values());
  }
}
