package ladle.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.RecipeOption;

/** The options that the user and dependents insist on for each module, across planning's passes. */
final class Demands {
  private record Demand(String value, String by) {}

  private final Map<ModuleName, Map<String, Demand>> demands = new HashMap<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private boolean changed;

  /** Records the values that {@code recipe} has for the options named; two may not disagree. */
  void add(Recipe recipe, Set<String> names, String by) {
    for (RecipeOption option : recipe.options()) {
      if (names.stream().noneMatch(option.name()::equalsIgnoreCase)) {
        continue;
      }
      Demand earlier =
          demands
              .computeIfAbsent(recipe.module(), module -> new TreeMap<>())
              .putIfAbsent(option.name(), new Demand(option.value(), by));
      if (earlier != null && !earlier.value().equals(option.value())) {
        throw Failure.request(
                recipe.module() + " is wanted with two values of its option " + option.name())
            .withDetails(
                List.of(
                    option.name() + "=" + earlier.value() + " by " + earlier.by(),
                    option.name() + "=" + option.value() + " by " + by))
            .withFix(
                "make them agree, or give the variants their own names with suffix in the recipe");
      }
    }
  }

  Map<String, String> of(ModuleName module) {
    Map<String, String> values = new TreeMap<>();
    demands
        .getOrDefault(module, Map.of())
        .forEach((name, demand) -> values.put(name, demand.value()));
    return values;
  }

  /** The demands that {@code recipe} does not meet, each as "K=V, not K=W". */
  List<String> unmetBy(Recipe recipe) {
    List<String> unmet = new ArrayList<>();
    of(recipe.module())
        .forEach(
            (name, value) -> {
              String has = recipe.optionValues().get(name);
              if (!value.equals(has) && !(has == null && recipe.isOnlyOutline())) {
                unmet.add(
                    (has == null ? "no option " + name : name + "=" + has)
                        + ", not "
                        + name
                        + "="
                        + value);
              }
            });
    return unmet;
  }

  void markChanged() {
    changed = true;
  }

  boolean takeChanged() {
    boolean was = changed;
    changed = false;
    return was;
  }

  void notice(String text) {
    notices.add(text);
  }

  Set<String> notices() {
    return notices;
  }
}
