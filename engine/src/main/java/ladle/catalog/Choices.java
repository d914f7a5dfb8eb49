package ladle.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Suggestions;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values that a policy's {@code options} give one package or part, and which of them were
 * taken.
 */
@Internal
public final class Choices {
  private final Ruling ruling;
  private final Ruling.Target target;
  private final List<Rule.Choose> rules;
  private final IdentityHashMap<Rule.Choose, @Nullable Object> offered = new IdentityHashMap<>();
  private final Set<String> taken = new HashSet<>();

  public Choices(Ruling ruling, Ruling.Target target) {
    this.ruling = ruling;
    this.target = target;
    this.rules = new ArrayList<>(ruling.rulesFor(Rule.Choose.class, target));
    // A closure edits what another rule sets, wherever they stand.
    rules.sort(Comparator.comparing(rule -> rule.edit() != null));
  }

  public List<String> names() {
    return rules.stream().map(Rule.Choose::name).distinct().toList();
  }

  /** What the rules make of a value. */
  public @Nullable Object valueOf(String name, @Nullable Object old) {
    Object value = old;
    for (Rule.Choose rule : rules) {
      if (rule.name().equals(name)) {
        Object before = value;
        value = rule.applyTo(before);
        if (rule.edit() == null || !Objects.equals(before, value)) {
          offered.put(rule, value);
        }
      }
    }
    return value;
  }

  /** Marks the rules for an option or a parameter that is acted on. */
  public void take(String name) {
    taken.add(name);
    for (Rule.Choose rule : rules) {
      if (rule.name().equals(name) && offered.containsKey(rule)) {
        String value = StringUtils.abbreviateMiddle(String.valueOf(offered.get(rule)), " … ", 400);
        ruling.markChoice(rule, target.label() + "sets " + name + " to " + value);
      }
    }
  }

  /** A mistake in the value is the rule's. */
  public Location placeOf(String name) {
    return rules.stream()
        .filter(rule -> rule.name().equals(name))
        .findFirst()
        .orElseThrow()
        .head()
        .location()
        .get();
  }

  static String lacks(String name) {
    return " has no option or parameter '" + name + "'; ";
  }

  /** An obstacle for each rule that names none of those that are {@code known}. */
  public List<String> unmet(Collection<String> known) {
    List<String> obstacles = new ArrayList<>();
    for (Rule.Choose rule : rules) {
      if (!rule.optional()
          && !rule.name().equals(Policy.ACCEPT_LICENSE)
          && !taken.contains(rule.name())
          && !known.contains(rule.name())) {
        obstacles.add(
            rule.head()
                + ": "
                + target.name()
                + lacks(rule.name())
                + (GeneralParameters.isCommon(rule.name())
                    ? "a Groovy recipe builds it, so use amend"
                    : Suggestions.didYouMean(
                        rule.name(), known, "ladle show lists those that it has")));
      }
    }
    return obstacles;
  }
}
