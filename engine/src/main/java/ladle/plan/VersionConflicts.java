package ladle.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import org.jspecify.annotations.Nullable;

/** Refuses a plan in which one environment would hold two versions of a package. */
final class VersionConflicts {
  /** A chain of dependencies that ends in {@code end}. */
  private record Chain(ModuleName head, @Nullable Chain rest, Plan.Node end) {
    String text() {
      return rest == null ? head.toString() : head + " -> " + rest.text();
    }
  }

  private VersionConflicts() {}

  static void refuse(Plan plan) {
    find(
        plan,
        (module, conflict) -> {
          throw conflict;
        });
  }

  static void find(Plan plan, BiConsumer<ModuleName, Failure> found) {
    Set<String> seen = new HashSet<>();
    Set<String> contested = new HashSet<>();
    for (Plan.Node node : plan.nodes()) {
      if (!isAlias(node) && !seen.add(node.module().name())) {
        contested.add(node.module().name());
      }
    }
    if (contested.isEmpty()) {
      return;
    }
    // For each module, the contested packages that loading it brings.
    Map<ModuleName, Map<String, Chain>> loads = new HashMap<>();
    for (Plan.Node node : plan.nodes()) {
      Map<String, Chain> loaded = new HashMap<>();
      merge(node, Dependency.Role.RUN, loads, loaded, found);
      if (node.isToBuild()) {
        merge(node, Dependency.Role.BUILD, loads, new HashMap<>(loaded), found);
      }
      if (contested.contains(node.module().name()) && !isAlias(node)) {
        Chain itself = new Chain(node.module(), null, node);
        Chain other = loaded.put(node.module().name(), itself);
        if (other != null && node.isToBuild()) {
          found.accept(node.module(), conflict(node, itself, other));
        }
      }
      loads.put(node.module(), loaded);
    }
  }

  private static void merge(
      Plan.Node node,
      Dependency.Role role,
      Map<ModuleName, Map<String, Chain>> loads,
      Map<String, Chain> into,
      BiConsumer<ModuleName, Failure> found) {
    for (Dependency.OnModule need : node.needs()) {
      if (need.role() != role) {
        continue;
      }
      loads
          .getOrDefault(need.module(), Map.of())
          .forEach(
              (name, tail) -> {
                Chain chain = new Chain(node.module(), tail, tail.end());
                Chain other = into.putIfAbsent(name, chain);
                if (other != null && node.isToBuild() && clash(other.end(), chain.end(), role)) {
                  found.accept(node.module(), conflict(node, other, chain));
                }
              });
    }
  }

  /** A build tool of another toolchain finds its own libraries through its run path. */
  private static boolean clash(Plan.Node one, Plan.Node other, Dependency.Role role) {
    return !one.module().equals(other.module())
        && (role == Dependency.Role.RUN || toolchainOf(one).equals(toolchainOf(other)));
  }

  private static String toolchainOf(Plan.Node node) {
    return node.build() == null
        ? node.module().version()
        : node.build().recipe().toolchain().toString();
  }

  private static boolean isAlias(Plan.Node node) {
    return node.build() != null && node.build().recipe().moduleSpec().aliasOf() != null;
  }

  private static Failure conflict(Plan.Node node, Chain one, Chain other) {
    return Failure.request(
            node.module() + " needs two versions of " + one.end().module().name() + " at once")
        .withDetails(List.of(one.text(), other.text()))
        .withFix("make both chains use the same version");
  }
}
