package ladle.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import ladle.model.Action;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Ruled;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Applies a policy in one evaluation, and notes what each rule changes. */
@Internal
public final class Ruling {
  /**
   * A package, or one of its components or extensions.
   *
   * @param fullVersion as in its module's name, with the toolchain and the suffix
   */
  public record Target(
      String name,
      String version,
      String fullVersion,
      Toolchain toolchain,
      @Nullable Target holder) {

    public static Target of(Recipe.Builder recipe) {
      Toolchain own = recipe.toolchain;
      return of(
          recipe.module != null
              ? recipe.module
              : own.moduleFor(recipe.name, recipe.version, recipe.suffix),
          recipe.version,
          own);
    }

    public static Target of(ModuleName module, String version, Toolchain toolchain) {
      return new Target(module.name(), version, module.version(), toolchain, null);
    }

    /** One of its dependencies, components or extensions. */
    public Target inner(String innerName, String innerVersion) {
      return new Target(innerName, innerVersion, innerVersion, toolchain, this);
    }

    /** What a mark starts with. */
    public String label() {
      return holder == null ? "" : name + ": ";
    }
  }

  /** A dependency that the system gives. */
  public record FromHost(String name, String version, String root) {}

  private final Policy policy;
  private final Map<String, FromHost> fromHost = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> swapped = new TreeMap<>();
  private final Map<String, Ruled.Mark> marks = new LinkedHashMap<>();
  private final List<Ruled.Mark> passedOver = new ArrayList<>();
  private final List<String> lostOnStandIn = new ArrayList<>();
  private final List<Dependency> addedNeeds = new ArrayList<>();
  private Rule.@Nullable Restrict restriction;
  private boolean withoutToolchain;
  private boolean hostCompilers;
  private boolean cacheable = true;

  Ruling(Policy policy) {
    this.policy = policy;
  }

  /** A pattern reaches components and extensions only if the rule says whose. */
  public <T extends Rule> List<T> rulesFor(Class<T> type, Target target) {
    List<T> found = new ArrayList<>();
    Target holder = target.holder();
    for (Rule rule : policy.candidates(target.name())) {
      Rule.Head head = rule.head();
      boolean inReach =
          holder == null
              ? head.within().isEmpty()
              : head.reachesInto(holder.name(), holder.version(), holder.fullVersion())
                  && (!head.target().isPattern()
                      || !head.within().isEmpty()
                      || !(rule instanceof Rule.Amend || rule instanceof Rule.Choose));
      if (type.isInstance(rule)
          && inReach
          && head.suits(target.toolchain())
          && head.target().matches(target.name(), target.version(), target.fullVersion())) {
        found.add(type.cast(rule));
      }
    }
    return agreeing(found, target.name());
  }

  /** A rule that says whose dependency or part it means wins over one that does not. */
  private static <T extends Rule> List<T> agreeing(List<T> rules, String about) {
    if (rules.size() < 2) {
      return rules;
    }
    List<T> kept = new ArrayList<>(rules);
    for (T one : rules) {
      for (T other : rules) {
        boolean narrower = one.head().within().isEmpty() && !other.head().within().isEmpty();
        if (Policy.disagree(one, other) && narrower) {
          kept.remove(one);
        } else if (Policy.disagree(one, other)
            && one.head().within().isEmpty() == other.head().within().isEmpty()) {
          throw Policy.contradiction(
              one.head().location().get(), other.head().location().get(), about);
        }
      }
    }
    return kept;
  }

  /** The rule that changes a dependency of {@code holder}, if any. */
  public Rule.@Nullable OnNeed forNeed(String name, String version, Target holder) {
    return forNeed(name, version, () -> version, holder);
  }

  /** The same where its module has a longer name, which is costly to find out. */
  public Rule.@Nullable OnNeed forNeed(
      String name, String version, Supplier<String> fullVersion, Target holder) {
    List<Rule.OnNeed> rules =
        policy.candidates(name).isEmpty()
            ? List.of()
            : rulesFor(
                Rule.OnNeed.class,
                new Target(
                    name,
                    version,
                    versionMatters(name) ? fullVersion.get() : version,
                    holder.toolchain(),
                    holder));
    if (rules.isEmpty()) {
      return null;
    }
    Rule.OnNeed rule = rules.get(0);
    String need = name + (version.isEmpty() ? "" : "/" + version);
    if (rule instanceof Rule.Swap swap) {
      // What is swapped in may itself be built on what it replaces.
      if ((swap.with().spec().equalsIgnoreCase(need)
              && !(swap.with() instanceof Dependency.External))
          || swap.with().name().equalsIgnoreCase(holder.name())) {
        return null;
      }
      mark(rule, "swaps " + need + " for " + swap.with().spec(), true);
      swapped.put(name, swap.with().name());
    } else if (rule instanceof Rule.UseSystem system) {
      mark(rule, "takes " + need + " from the system", true);
      fromHost.put(name, new FromHost(name, version, system.root()));
    } else {
      mark(rule, "drops " + need, true);
    }
    return rule;
  }

  public Optional<FromHost> fromHost(String name) {
    return Optional.ofNullable(fromHost.get(name));
  }

  public Collection<FromHost> allFromHost() {
    return fromHost.values();
  }

  /** Commands go on naming what was replaced by its variable. */
  public List<Action.Env> rootVariables() {
    List<Action.Env> variables = new ArrayList<>();
    fromHost
        .values()
        .forEach(
            each ->
                variables.add(
                    Action.Env.set(Shell.rootVariable(each.name()), Value.of(each.root()))));
    swapped.forEach(
        (old, other) -> {
          for (String name :
              old.equalsIgnoreCase(other) ? List.<String>of() : List.of(old, other)) {
            variables.add(
                Action.Env.set(Shell.rootVariable(name), new Value.DependencyRoot(other)));
          }
        });
    return variables;
  }

  /** The same for a dependency whose version is costly to find out. */
  public Rule.@Nullable OnNeed forUnversioned(
      String name, Supplier<String> version, Target holder) {
    boolean matters = versionMatters(name);
    cacheable &= !matters;
    return forNeed(name, matters ? version.get() : "", holder);
  }

  private boolean versionMatters(String name) {
    for (Rule rule : policy.candidates(name)) {
      if (rule instanceof Rule.OnNeed && rule.head().target().needsVersion()) {
        return true;
      }
    }
    return false;
  }

  /** Applies the rules about the recipe's toolchain, which stands on those {@code below} it. */
  public void settleToolchain(
      Recipe.Builder recipe,
      Target target,
      List<Toolchain> below,
      UnaryOperator<Dependency> resolver) {
    Toolchain own = recipe.toolchain;
    Rule.OnNeed rule =
        own.isSystem() || isOnlyDropped(own, target)
            ? null
            : forNeed(own.name(), own.version(), target);
    if (rule instanceof Rule.Swap swap) {
      recipe.dependencies.add(0, resolver.apply(swap.with()));
    }
    withoutToolchain = rule != null;
    hostCompilers = rule instanceof Rule.UseSystem;
    for (Toolchain lower : below) {
      for (Rule.UseSystem system :
          rulesFor(Rule.UseSystem.class, target.inner(lower.name(), lower.version()))) {
        mark(system, "takes " + lower + " from the system", true);
        hostCompilers = true;
      }
    }
  }

  /** Nothing builds with no toolchain at all. */
  private boolean isOnlyDropped(Toolchain toolchain, Target target) {
    return rulesFor(Rule.OnNeed.class, target.inner(toolchain.name(), toolchain.version())).stream()
        .allMatch(Rule.Drop.class::isInstance);
  }

  /** Whether a component or an extension is left out. */
  public boolean drops(Target part) {
    List<Rule.Drop> rules = rulesFor(Rule.Drop.class, part);
    rules.forEach(rule -> mark(rule, "drops " + part.name(), true));
    return !rules.isEmpty();
  }

  /** Notes who may have it, and returns why nobody may. */
  public List<String> admit(Target target) {
    if (policy.candidates(target.name()).isEmpty()) {
      return List.of();
    }
    for (Rule.Restrict rule : rulesFor(Rule.Restrict.class, target)) {
      if (restriction != null && Policy.disagree(restriction, rule)) {
        throw Policy.contradiction(
            restriction.head().location().get(), rule.head().location().get(), target.name());
      }
      restriction = rule;
      mark(rule, target.label() + "restricts it to the group " + rule.group(), true);
    }
    return policy.forbidding(target.name(), target.version(), target.fullVersion()).stream()
        .map(
            rule ->
                (target.holder() == null ? "it " : "its part " + target.name() + " ")
                    + rule.verdict())
        .toList();
  }

  private Ruled.Mark mark(Rule rule, String change, boolean reachesBuild) {
    Ruled.Mark mark =
        new Ruled.Mark(rule.head().file().toString(), rule.head().line(), change, reachesBuild);
    mark(mark);
    return mark;
  }

  void markChoice(Rule.Choose rule, String change) {
    Ruled.Mark mark = mark(rule, change, !GeneralParameters.isOnlyForModule(rule.name()));
    if (!StandIn.FROM_THE_FILE.contains(rule.name())) {
      lostOnStandIn.add(mark.toString());
    }
  }

  public void mark(Ruled.Mark mark) {
    marks.putIfAbsent(mark.toString(), mark);
  }

  /** Notes an edit that did nothing, since Ladle has no steps for the package. */
  public void passOver(Ruled.Mark edit) {
    passedOver.add(edit);
  }

  List<Ruled.Mark> passedOver() {
    return passedOver;
  }

  /** A stand-in's dependencies are the .eb file's, so those that rules add are kept apart. */
  public void addNeed(Dependency added) {
    addedNeeds.add(added);
    cacheable = false;
  }

  List<Dependency> addedNeeds() {
    return addedNeeds;
  }

  public List<Ruled.Mark> marks() {
    return List.copyOf(marks.values());
  }

  void forbidCaching() {
    cacheable = false;
  }

  boolean isCacheable() {
    return cacheable;
  }

  /** The recipe, once the rules about the whole package have had their say. */
  Recipe applyTo(Recipe recipe) {
    List<String> obstacles =
        admit(Target.of(recipe.module(), recipe.version(), recipe.toolchain()));
    if (recipe.origins().standIn() != null) {
      lostOnStandIn.forEach(marks::remove);
    }
    if (marks.isEmpty() && obstacles.isEmpty()) {
      return recipe;
    }
    Recipe.Builder changed = recipe.toBuilder();
    changed.obstacles.removeAll(obstacles);
    changed.obstacles.addAll(0, obstacles);
    if (!recipe.steps().isEmpty()) {
      List<Action.Env> roots = rootVariables();
      changed.environment.removeAll(roots);
      changed.environment.addAll(0, roots);
    }
    for (String name : fromHost.keySet()) {
      changed.requirements.addAll(
          recipe.steps().isEmpty() ? List.of() : PackageTables.hostTools(name));
    }
    // A stand-in has marks already.
    Ruled old = recipe.ruled();
    old.marks().forEach(this::mark);
    Ruled ruled =
        new Ruled(
            List.copyOf(marks.values()),
            restriction != null ? restriction.group() : old.group(),
            withoutToolchain,
            hostCompilers);
    changed.provenance = recipe.origins().with(edit -> edit.policy = ruled);
    return changed.build();
  }
}
