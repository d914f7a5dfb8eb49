package ladle.build;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.host.Requirements;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.ShellWords;
import ladle.model.Surroundings;
import ladle.model.Toolchain;

/** What a build's first step starts from. */
final class Prerequisites {
  private Prerequisites() {}

  /** Leaves out what was inherited, and the values of the {@code restricted} variables. */
  static void log(Scope scope, Set<String> restricted, BuildPolicy policy, BuildLog log) {
    Map<String, String> shown = new LinkedHashMap<>(scope.environment());
    restricted.forEach(name -> shown.replace(name, "RESTRICTED"));
    shown.keySet().removeAll(policy.inherited().keySet());
    log.line(
        "environment:"
            + shown.entrySet().stream()
                .map(each -> "\n  " + each.getKey() + "=" + ShellWords.quote(each.getValue()))
                .collect(Collectors.joining()));
  }

  /** The doctor could not ask a toolchain that was not installed yet. */
  static void require(Scope scope, Runnable announce) {
    Recipe recipe = scope.context().recipe();
    recipe
        .awaitedCompilers()
        .flatMap(named -> named.absenceAmong(scope.context().compilers()))
        .ifPresent(
            absence -> {
              throw absence;
            });
    Toolchain toolchain = recipe.toolchain();
    if (!toolchain.isSystem()
        && !recipe.steps().isEmpty()
        && scope.context().compilers().isEmpty()) {
      throw Failure.work(toolchain + " has no compiler, so it cannot be a toolchain")
          .withFix("name its compilers in its recipe, or choose another --toolchain");
    }
    for (Requirement requirement : recipe.requirements()) {
      announce.run();
      Requirements.unmet(requirement, new Surroundings(scope, scope.environment()))
          .ifPresent(
              unmet -> {
                throw unmet;
              });
    }
  }
}
