package ladle.easyconfig;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import ladle.catalog.Definitions;
import ladle.catalog.RecipeIndex;
import ladle.catalog.ToolchainFacts;
import ladle.model.Dependency;
import ladle.model.ModuleName;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Works out a toolchain's subtoolchains, in which its packages' dependencies may be built. */
final class Toolchains {
  private final RecipeIndex index;
  private final Function<Toolchain, Optional<ToolchainFacts>> facts;
  private final Function<ModuleName, Optional<Easyconfig>> definitions;
  private final Predicate<ModuleName> isInstalled;
  private final Map<String, List<Toolchain>> hierarchies = new ConcurrentHashMap<>();

  Toolchains(
      RecipeIndex index,
      Function<Toolchain, Optional<ToolchainFacts>> facts,
      Function<ModuleName, Optional<Easyconfig>> definitions,
      Predicate<ModuleName> isInstalled) {
    this.index = index;
    this.facts = facts;
    this.definitions = definitions;
    this.isInstalled = isInstalled;
  }

  /** The toolchain itself, then ever smaller ones; never the system's, unless it is that. */
  List<Toolchain> hierarchy(Toolchain top) {
    List<Toolchain> known = hierarchies.get(top.toString());
    if (known == null) {
      known = hierarchy(top, Set.of());
      hierarchies.put(top.toString(), known);
    }
    return known;
  }

  /** {@code above} are those that wait for this answer, in case files name each other. */
  private List<Toolchain> hierarchy(Toolchain top, Set<String> above) {
    List<Toolchain> hierarchy = new ArrayList<>(List.of(top));
    Set<String> seen = new HashSet<>(above);
    seen.add(top.name());
    for (int i = 0; i < hierarchy.size() && !top.isSystem(); i++) {
      for (Toolchain below : subtoolchains(hierarchy.get(i), above)) {
        if (seen.add(below.name())) {
          hierarchy.add(below);
        }
      }
    }
    return hierarchy;
  }

  /** Whether its subtoolchains depend on which of its parents' exist. */
  boolean inherits(Toolchain toolchain) {
    return !toolchain.isSystem()
        && facts
            .apply(toolchain)
            .filter(its -> its.below() == null && !its.parents().isEmpty())
            .isPresent();
  }

  /** Whether its file names its compilers, which then come with their own tools. */
  boolean namesCompilers(Toolchain toolchain) {
    return facts.apply(toolchain).map(ToolchainFacts::compilers).isPresent();
  }

  private List<Toolchain> subtoolchains(Toolchain toolchain, Set<String> above) {
    ToolchainFacts own = facts.apply(toolchain).orElse(null);
    Map<String, String> usual = own == null ? null : own.below();
    if (usual != null && usual.isEmpty()) {
      return List.of();
    }
    Map<String, Toolchain> mentioned = mentionedBy(toolchain, own);
    if (usual == null) {
      return own == null || above.contains(toolchain.name())
          ? List.copyOf(mentioned.values())
          : inherited(toolchain, own, mentioned, above);
    }
    List<Toolchain> below = new ArrayList<>();
    for (Map.Entry<String, String> each : usual.entrySet()) {
      Toolchain one =
          mentioned.getOrDefault(each.getKey(), new Toolchain(each.getKey(), each.getValue()));
      if (!one.version().isEmpty()) {
        below.add(one);
      }
    }
    return below;
  }

  /**
   * Those that its module loads, and those of what it extends that exist and have no part that it
   * lacks. Each comes before its own subtoolchains.
   */
  private List<Toolchain> inherited(
      Toolchain toolchain, ToolchainFacts own, Map<String, Toolchain> loaded, Set<String> above) {
    Set<String> waiting = new HashSet<>(above);
    waiting.add(toolchain.name());
    Map<String, Toolchain> found = new LinkedHashMap<>(loaded);
    Map<String, Toolchain> settled = new HashMap<>(loaded);
    for (Toolchain each : loaded.values()) {
      hierarchy(each, waiting).forEach(lower -> settled.putIfAbsent(lower.name(), lower));
    }
    for (String parent : own.parents()) {
      for (Toolchain each : hierarchy(new Toolchain(parent, toolchain.version()), waiting)) {
        boolean sameVersions =
            hierarchy(each, waiting).stream()
                .allMatch(lower -> lower.equals(settled.getOrDefault(lower.name(), lower)));
        if (sameVersions && exists(each) && isPartOf(each, own)) {
          found.putIfAbsent(each.name(), each);
        }
      }
    }
    return found.values().stream()
        .sorted(Comparator.comparing(each -> -hierarchy(each, waiting).size()))
        .toList();
  }

  private boolean isPartOf(Toolchain lower, ToolchainFacts whole) {
    return facts
        .apply(lower)
        .filter(its -> Objects.equals(its.compilers(), whole.compilers()))
        .filter(its -> whole.parts().entrySet().containsAll(its.parts().entrySet()))
        .isPresent();
  }

  private boolean exists(Toolchain toolchain) {
    ModuleName module = new ModuleName(toolchain.name(), toolchain.version());
    return index.easyconfigOf(module).isPresent()
        || index.findOwn(module.name(), module.version()).isPresent()
        || facts.apply(toolchain).filter(its -> !its.modules().isEmpty()).isPresent()
        || isInstalled.test(module);
  }

  /** The toolchains among what its module loads, as its .eb file says, or else its own. */
  private Map<String, Toolchain> mentionedBy(Toolchain toolchain, @Nullable ToolchainFacts own) {
    Set<String> names = index.definitions(Definitions.Folder.TOOLCHAINS).names();
    Map<String, Toolchain> mentioned = new LinkedHashMap<>();
    Easyconfig definition =
        definitions.apply(new ModuleName(toolchain.name(), toolchain.version())).orElse(null);
    if (definition == null) {
      for (Dependency module : own == null ? List.<Dependency>of() : own.modules()) {
        if (!(module instanceof Dependency.External) && names.contains(module.name())) {
          mentioned.put(module.name(), new Toolchain(module.name(), module.label()));
        }
      }
      return mentioned;
    }
    for (Easyconfig.Need need : definition.needs()) {
      if (need.external() == null && names.contains(need.name())) {
        mentioned.putIfAbsent(
            need.name(), new Toolchain(need.name(), need.version() + need.suffix()));
      }
      Toolchain pinned = need.toolchain();
      if (pinned != null && !pinned.isSystem()) {
        mentioned.putIfAbsent(pinned.name(), pinned);
      }
    }
    return mentioned;
  }
}
