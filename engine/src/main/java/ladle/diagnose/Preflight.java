package ladle.diagnose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.host.Requirements;
import ladle.model.CompilerCommands;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Language;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Surroundings;

/** Finds, before anything is compiled, what would make one of a plan's builds fail. */
public final class Preflight {

  /** How the builds would see this host. */
  public interface Preview {
    Surroundings of(PlannedBuild build);

    /** Throws a {@link Failure} if the site's module cannot be loaded. */
    void load(Dependency.External module);

    /** The same, once these others are loaded. */
    @Internal
    default void load(Dependency.External module, List<Dependency> after) {
      load(module);
    }
  }

  private final HostFacts host;
  private final Folders folders;
  private final Preview preview;
  private final Events events;
  private final List<Failure> problems = new ArrayList<>();
  private final Set<ModuleName> pending = new HashSet<>();
  private final Map<Requirement.Os, List<String>> missingFromOs = new LinkedHashMap<>();
  private final Map<String, Boolean> externalLoads = new HashMap<>();
  private final Map<ModuleName, Recipe> recipes = new HashMap<>();
  private final Set<CompilerCommands> compilersTried = new HashSet<>();
  private final Set<String> toolchainsTried = new HashSet<>();

  private Preflight(HostFacts host, Folders folders, Preview preview, Events events) {
    this.events = events;
    this.host = host;
    this.folders = folders;
    this.preview = preview;
  }

  /** Gives notice of each requirement that must wait until a dependency is installed. */
  public static List<Failure> examine(
      Plan plan, HostFacts host, Layout layout, Preview preview, Events events) {
    List<Plan.Node> toBuild = plan.toBuild();
    if (toBuild.isEmpty()) {
      return List.of();
    }
    Preflight preflight = new Preflight(host, new Folders(layout, host), preview, events);
    preflight.problems.addAll(preflight.folders.problems());
    for (Plan.Node node : plan.nodes()) {
      if (node.state() != Plan.State.FOREIGN) {
        preflight.recipes.put(node.module(), node.requireBuild().recipe());
      }
    }
    for (Plan.Node node : toBuild) {
      preflight.examine(node.requireBuild());
      preflight.pending.add(node.module());
    }
    if (!preflight.missingFromOs.isEmpty()) {
      preflight.problems.add(0, preflight.missingPackages());
    }
    return preflight.problems;
  }

  private void examine(PlannedBuild build) {
    folders.lackOfRoomFor(build).ifPresent(problems::add);
    boolean externalsLoad = true;
    for (Dependency.External external : build.recipe().externals()) {
      List<Dependency> after =
          build.recipe().loadedBefore(external, name -> Optional.ofNullable(recipes.get(name)));
      // What follows a module that is missing would only report that one again.
      externalsLoad &=
          after.stream().allMatch(earlier -> externalLoads.getOrDefault(earlier.spec(), true))
              && externalLoads.computeIfAbsent(
                  external.module(), name -> loads(external, after, build));
    }
    boolean complete =
        externalsLoad
            && build.modules().stream().noneMatch(need -> pending.contains(need.module()));
    if (complete) {
      build
          .recipe()
          .awaitedCompilers()
          .filter(compilersTried::add)
          .ifPresent(it -> lookFor(it, build));
    }
    List<Requirement> requirements = new ArrayList<>(BasicTools.inDoubtFor(build.recipe()));
    requirements.addAll(build.recipe().requirements());
    if (namesItsCpu(build) && toolchainsTried.add(build.recipe().toolchain().toString())) {
      requirements.add(knowledgeOfCpu(build.target()));
    }
    if (requirements.isEmpty()) {
      return;
    }
    Surroundings surroundings = preview.of(externalsLoad ? build : withoutExternals(build));
    for (Requirement requirement : requirements) {
      if (requirement instanceof Requirement.Os os) {
        checkOs(os, build.module(), surroundings);
      } else {
        checkWithValues(requirement, build.module(), surroundings, complete);
      }
    }
  }

  private void lookFor(CompilerCommands named, PlannedBuild build) {
    try {
      Map<String, String> variables = preview.of(build).environment();
      Map<Language, String> found = new HashMap<>(named.commands());
      found.keySet().removeIf(language -> !variables.containsKey(language.compilerVariable()));
      named.absenceAmong(found).ifPresent(absence -> problems.add(of(build.module(), absence)));
    } catch (Failure unloadable) {
      problems.add(of(build.module(), unloadable));
    }
  }

  private void checkOs(Requirement.Os os, ModuleName module, Surroundings surroundings) {
    if (!Requirements.has(os, surroundings.environment())) {
      missingFromOs.computeIfAbsent(os, first -> new ArrayList<>()).add(module.toString());
    }
  }

  /** {@code complete} says that all the module's dependencies are there to give their values. */
  private void checkWithValues(
      Requirement requirement, ModuleName module, Surroundings surroundings, boolean complete) {
    try {
      Requirements.unmet(requirement, surroundings)
          .ifPresent(unmet -> problems.add(of(module, unmet)));
    } catch (Failure unknownValue) {
      if (complete) {
        problems.add(of(module, unknownValue));
        return;
      }
      String problem =
          requirement instanceof Requirement.Compiles compiles
              ? compiles.problem()
              : ((Requirement.PathExists) requirement).problem();
      events.notice(module + ": to be ruled out once its dependencies are installed: " + problem);
    }
  }

  private boolean loads(Dependency.External external, List<Dependency> after, PlannedBuild build) {
    try {
      preview.load(external, after);
      return true;
    } catch (Failure missing) {
      problems.add(of(build.module(), missing));
      return false;
    }
  }

  private Failure missingPackages() {
    List<String> lines = new ArrayList<>();
    missingFromOs.forEach(
        (os, users) -> lines.add(Requirements.describe(os) + ", for " + String.join(", ", users)));
    return Failure.work("this host lacks what the builds need from the operating system")
        .withDetails(lines)
        .withFix(host.distribution().adviceFor(missingFromOs.keySet()));
  }

  private static boolean namesItsCpu(PlannedBuild build) {
    String cpu = build.target().cpu();
    return build.recipe().conventions().optimize()
        && build.recipe().takesCpuFlags()
        && !cpu.equals(Platform.NATIVE)
        && !cpu.equals(Platform.GENERIC);
  }

  private Requirement knowledgeOfCpu(Platform target) {
    return new Requirement.Compiles(
        Language.C,
        CpuFlags.of(target, host),
        "int unused;",
        "the compiler does not know the CPU " + target.cpu(),
        "give --cpu a name that it knows, or choose a newer --toolchain");
  }

  /** So that a missing module does not hide what else is missing. */
  private static PlannedBuild withoutExternals(PlannedBuild build) {
    Recipe.Builder recipe = build.recipe().toBuilder();
    recipe.dependencies.removeIf(Dependency.External.class::isInstance);
    return build.withRecipe(recipe.build());
  }

  private static Failure of(ModuleName module, Failure problem) {
    return Failure.work(module + ": " + problem.what())
        .withDetails(problem.details())
        .withFix(problem.fix());
  }
}
