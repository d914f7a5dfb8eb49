package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import org.jspecify.annotations.Nullable;

/** A site's rules, in the order of their files. Thread-safe. */
@Internal
public final class Policy {
  public static final Policy NONE = new Policy(List.of(), "");

  /** The option by which a licence is accepted. */
  public static final String ACCEPT_LICENSE = "acceptLicense";

  /** Who runs the command. */
  public record User(String name, List<String> groups) {}

  private final List<Rule> rules;
  private final String fingerprint;
  private @Nullable Path easyBuild;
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

  /** With a rule for each name of --accept-eula-for, in which .* stands for any text. */
  public Policy accepting(List<String> words) {
    if (words.isEmpty()) {
      return this;
    }
    List<Rule> all = new ArrayList<>(rules);
    Path flag = Path.of("--accept-eula-for");
    for (String name : String.join(",", words).split(",", -1)) {
      if (!name.strip().matches("[\\w.+*/-]+")) {
        throw Failure.request("--accept-eula-for cannot take '" + name + "'")
            .withFix("name packages or licences, parted by commas; .* stands for any text");
      }
      Selector target = Selector.parse(name.replace(".*", "*"), List.of(), List.of());
      Rule.Head head =
          new Rule.Head(flag, 1, () -> Location.of(flag), target, List.of(), List.of());
      all.add(new Rule.Choose(head, ACCEPT_LICENSE, true, null, true));
    }
    return new Policy(all, fingerprint + words);
  }

  /** The same rules, under which EasyBuild gets the files that no kind can build. */
  public Policy handingOverTo(Path program) {
    Policy handing = new Policy(rules, fingerprint + program);
    handing.easyBuild = program;
    return handing;
  }

  Optional<Path> easyBuild() {
    return Optional.ofNullable(easyBuild);
  }

  /**
   * The licences that {@link #accepts} takes, as Python's patterns, since an easyblock alone knows
   * its licence's name. Never empty, or EasyBuild's own settings would accept some.
   */
  Set<String> acceptedAsPatterns(Ruling.Target whole) {
    Predicate<Selector> isWhole = selector -> names(selector, whole.name(), whole);
    Set<String> patterns = new TreeSet<>();
    for (Rule rule : rules) {
      Selector target = rule.head().target();
      if (isAcceptance(rule, whole)
          && names(target, target.name(), whole)
          && target.except().stream().noneMatch(isWhole)) {
        StringBuilder pattern = new StringBuilder("(?i)");
        target.except().forEach(spared -> pattern.append("(?!" + asPattern(spared) + ")"));
        patterns.add(pattern + (isWhole.test(target) ? ".*" : asPattern(target)));
      }
    }
    return patterns.isEmpty() ? Set.of("^$") : patterns;
  }

  private static String asPattern(Selector selector) {
    return selector.name().replaceAll("[^\\w*-]", "\\\\$0").replace("*", ".*") + "$";
  }

  private static boolean names(Selector selector, String name, Ruling.Target whole) {
    return selector.matches(name, whole.version(), whole.fullVersion());
  }

  private static boolean isAcceptance(Rule rule, Ruling.Target whole) {
    return rule instanceof Rule.Choose choice
        && choice.name().equals(ACCEPT_LICENSE)
        && Boolean.TRUE.equals(choice.value())
        && rule.head().within().isEmpty()
        && rule.head().suits(whole.toolchain());
  }

  /** Whether a rule names the licence or its package, and excepts neither. */
  public boolean accepts(String license, Ruling.Target whole) {
    Predicate<Selector> names =
        selector -> names(selector, whole.name(), whole) || names(selector, license, whole);
    return rules.stream()
        .anyMatch(
            rule ->
                isAcceptance(rule, whole)
                    && names.test(rule.head().target())
                    && rule.head().target().except().stream().noneMatch(names));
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
    return rules.stream()
        .map(rule -> rule.head().file().resolveSibling(""))
        .filter(Path::isAbsolute)
        .distinct()
        .toList();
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
