package ladle.easyconfig;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import ladle.catalog.Definitions;
import ladle.catalog.RecipeIndex;
import ladle.catalog.ToolchainFacts;
import ladle.model.ModuleName;
import ladle.model.Toolchain;

/** Works out a toolchain's subtoolchains, in which its packages' dependencies may be built. */
final class Toolchains {
  private final RecipeIndex index;
  private final Function<Toolchain, Optional<ToolchainFacts>> facts;
  private final Function<ModuleName, Optional<Easyconfig>> definitions;
  private final Map<String, List<Toolchain>> hierarchies = new ConcurrentHashMap<>();

  Toolchains(
      RecipeIndex index,
      Function<Toolchain, Optional<ToolchainFacts>> facts,
      Function<ModuleName, Optional<Easyconfig>> definitions) {
    this.index = index;
    this.facts = facts;
    this.definitions = definitions;
  }

  /** The toolchain itself, then ever smaller ones; never the system's, unless it is that. */
  List<Toolchain> hierarchy(Toolchain top) {
    List<Toolchain> known = hierarchies.get(top.toString());
    if (known != null) {
      return known;
    }
    List<Toolchain> hierarchy = new ArrayList<>(List.of(top));
    Set<String> seen = new HashSet<>(Set.of(top.name()));
    for (int i = 0; i < hierarchy.size() && !top.isSystem(); i++) {
      for (Toolchain below : subtoolchains(hierarchy.get(i))) {
        if (seen.add(below.name())) {
          hierarchy.add(below);
        }
      }
    }
    hierarchies.put(top.toString(), hierarchy);
    return hierarchy;
  }

  private List<Toolchain> subtoolchains(Toolchain toolchain) {
    Map<String, String> usual = facts.apply(toolchain).map(ToolchainFacts::below).orElse(null);
    if (usual != null && usual.isEmpty()) {
      return List.of();
    }
    Optional<Easyconfig> definition =
        definitions.apply(new ModuleName(toolchain.name(), toolchain.version()));
    Map<String, Toolchain> mentioned =
        definition.isPresent() ? mentionedIn(definition.get()) : Map.of();
    if (usual == null) {
      return List.copyOf(mentioned.values()); // A site's own toolchain: its file is all there is.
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

  private Map<String, Toolchain> mentionedIn(Easyconfig definition) {
    Map<String, Toolchain> mentioned = new LinkedHashMap<>();
    for (Easyconfig.Need need : definition.needs()) {
      if (need.external() == null
          && index.definitions(Definitions.Folder.TOOLCHAINS).names().contains(need.name())) {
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
