package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;

/** A site's rules, in the order of their files. Thread-safe. */
@Internal
public final class Policy {
  public static final Policy NONE = new Policy(List.of(), "");

  /** Who runs the command. */
  public record User(String name, List<String> groups) {}

  private final List<Rule> rules;
  private final String fingerprint;
  private final Map<String, List<Rule>> byName = new HashMap<>();
  private final List<Rule> patterns = new ArrayList<>();

  /** {@code fingerprint} differs whenever the rules could. */
  public Policy(List<Rule> rules, String fingerprint) {
    this.rules = rules;
    this.fingerprint = fingerprint;
    for (int at = 0; at < rules.size(); at++) {
      Rule rule = rules.get(at);
      Selector target = rule.head().target();
      for (Rule earlier :
          target.isPattern()
              ? rules.subList(0, at)
              : byName.getOrDefault(target.name(), patterns)) {
        refuseContradiction(earlier, rule);
      }
      if (target.isPattern()) {
        patterns.add(rule);
        byName.values().forEach(named -> named.add(rule));
      } else {
        byName.computeIfAbsent(target.name(), name -> new ArrayList<>(patterns)).add(rule);
      }
    }
  }

  public List<Rule> rules() {
    return rules;
  }

  String fingerprint() {
    return fingerprint;
  }

  /** Those that may be about a package of this name. */
  List<Rule> candidates(String name) {
    return rules.isEmpty() ? rules : byName.getOrDefault(name.toLowerCase(Locale.ROOT), patterns);
  }

  /** Whether a rule restricts some version of the package. */
  public boolean mayRestrict(String name) {
    return candidates(name).stream().anyMatch(Rule.Restrict.class::isInstance);
  }

  public Optional<Rule.Forbid> forbidding(String name, String version) {
    return forbidding(name, version, version);
  }

  Optional<Rule.Forbid> forbidding(String name, String version, String label) {
    for (Rule rule : candidates(name)) {
      if (rule instanceof Rule.Forbid forbid
          && rule.head().target().matches(name, version, label)) {
        return Optional.of(forbid);
      }
    }
    return Optional.empty();
  }

  /** Where a rule's own patches and files lie. */
  List<Path> folders() {
    return rules.stream().map(rule -> rule.head().file().resolveSibling("")).distinct().toList();
  }

  private static void refuseContradiction(Rule one, Rule other) {
    if (disagree(one, other)
        && one.head().target().overlaps(other.head().target())
        && sameReach(one.head(), other.head())) {
      throw contradiction(
          one.head().location().get(),
          other.head().location().get(),
          other.head().target().written());
    }
  }

  private static boolean sameReach(Rule.Head one, Rule.Head other) {
    return one.within().isEmpty() == other.within().isEmpty()
        && meet(one.within(), other.within())
        && meet(one.toolchains(), other.toolchains());
  }

  private static boolean meet(List<Selector> some, List<Selector> others) {
    return some.isEmpty()
        || others.isEmpty()
        || some.stream().anyMatch(one -> others.stream().anyMatch(one::overlaps));
  }

  /** Whether both cannot hold for one package. */
  static boolean disagree(Rule one, Rule other) {
    if (one instanceof Rule.Choose first && other instanceof Rule.Choose second) {
      return first.name().equals(second.name())
          && first.edit() == null
          && second.edit() == null
          && !String.valueOf(first.value()).equals(String.valueOf(second.value()));
    } else if (one instanceof Rule.Restrict first && other instanceof Rule.Restrict second) {
      return !first.group().equals(second.group());
    } else if (one instanceof Rule.Swap first && other instanceof Rule.Swap second) {
      return !first.with().equals(second.with());
    } else if (one instanceof Rule.UseSystem first && other instanceof Rule.UseSystem second) {
      return !first.root().equals(second.root());
    }
    return one instanceof Rule.OnNeed
        && other instanceof Rule.OnNeed
        && !one.getClass().equals(other.getClass());
  }

  public static Failure contradiction(Location earlier, Location later, String about) {
    return Failure.request("this rule contradicts the one at " + earlier + ", about " + about)
        .at(later)
        .withDetails(List.of("that one says: " + earlier.lineText().strip()))
        .withFix("remove one, or keep them apart with versions: or except:");
  }
}
