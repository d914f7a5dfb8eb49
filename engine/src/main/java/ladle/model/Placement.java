package ladle.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where an installation's module lies and what it loads, under either naming. It holds all that the
 * module needs to know of other installations.
 *
 * @param way the modules that a user loads, in order, to reach its level
 * @param loads what it loads in a hierarchy
 * @param furtherLevels where some of those lie that no module would open
 * @param renamed the site's names of its direct dependencies, by their flat ones
 * @param kept whether it stays where release 0.1 put it
 * @param former the paths that it had under earlier names, below the top of a tree
 */
@Internal
public record Placement(
    Spot at,
    List<Spot> way,
    List<Spot> loads,
    List<String> furtherLevels,
    Map<String, String> renamed,
    boolean kept,
    List<String> former) {

  /** Of a module that someone else wrote. */
  public static Placement found(Spot at, List<Spot> way) {
    return new Placement(at, way, List.of(), List.of(), Map.of(), false, List.of());
  }

  /** What release 0.1 made of a receipt. */
  static Placement impliedBy(Receipt receipt) {
    Recipe recipe = receipt.recipe();
    List<Spot> way = new ArrayList<>();
    List<Spot> loads = new ArrayList<>();
    for (UsedDependency used : receipt.dependencies()) {
      if (used.role() == Dependency.Role.RUN) {
        boolean isToolchain = used.module().equals(recipe.toolchain().toString());
        (isToolchain ? way : loads)
            .add(
                used.origin() == UsedDependency.Origin.LADLE
                    ? usual(
                        ModuleName.parse(used.module()),
                        used.toolchain(),
                        isToolchain || used.isCompiler())
                    : Spot.outside(used.module()));
      }
    }
    Spot at = usual(recipe.module(), recipe.toolchain(), recipe.compilers() != null);
    return new Placement(at, way, loads, List.of(), Map.of(), true, List.of());
  }

  private static Spot usual(ModuleName module, Toolchain builtWith, boolean isCompiler) {
    return new Spot(
        module,
        null,
        Spot.levelOf(builtWith),
        Spot.nameOf(module, builtWith),
        isCompiler ? Spot.levelOf(Toolchain.of(module)) : null);
  }

  Placement asKept() {
    return new Placement(at, way, loads, furtherLevels, renamed, true, former);
  }
}
