package ladle.build;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ladle.model.Asked;
import ladle.model.Bindings;
import ladle.model.Language;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Release;
import ladle.model.Sha256;
import ladle.modulefile.ModuleEnvironment;

/** Goes through builds without running them. Each counts on those that came before it. */
final class Rehearsal {
  private static final Pattern COMPILER_VARIABLE =
      Pattern.compile("(MPI)?(CC|CXX|FC|F77|F90)|[A-Z0-9]+FLAGS|F?LIBS|LD_RUN_PATH");

  private final Builder.Tools tools;
  private final Scopes scopes;
  private final Secrets secrets;
  private final DependencyReader dependencies;
  private final Placer placer;
  private final int jobs;
  private final Map<ModuleName, Sha256> asked = new HashMap<>();

  Rehearsal(Builder.Tools tools, Scopes scopes, int jobs) {
    this.tools = tools;
    this.scopes = scopes;
    this.secrets = scopes.policy().secrets();
    this.dependencies = DependencyReader.forgiving(tools.store(), tools.foreign());
    this.placer = Placer.of(tools);
    this.jobs = jobs;
  }

  DryRun.Preview of(PlannedBuild build) {
    Provided provided = dependencies.forBuilding(build);
    Workspace workspace = Workspace.pretended(build, scopes);
    Scope steps = scopes.forSteps(build, provided, workspace, jobs);
    List<ModuleName> notYetThere = dependencies.expectedFor(build);
    if (!build.recipe().usesHostCompilers() && !notYetThere.isEmpty()) {
      for (Language language : Language.values()) {
        String name = language.compilerVariable();
        if (!steps.environment().containsKey(name)) {
          steps.showAsUnknown(name);
        }
      }
    }
    Receipt receipt = expected(build, provided, steps).placedAt(placer.place(build).placement());
    Scope checks =
        scopes.forChecks(
            receipt, dependencies.forRunning(build), workspace.folders().forChecks(), 1);
    List<DryRun.Listing> listings =
        DryRun.of(build.recipe(), steps, checks).stream().map(this::masked).toList();
    dependencies.expect(receipt);
    ModuleFile module = tools.modules().get().render(receipt).get(0);
    Sha256 digest = Asked.digest(build, scopes.policy().optimize(), this::askedOf);
    asked.put(build.module(), digest);
    return new DryRun.Preview(
        listings,
        compilerVariables(steps),
        notYetThere,
        new ModuleFile(module.path(), secrets.mask(module.content())),
        digest);
  }

  private Optional<Sha256> askedOf(ModuleName need) {
    return Optional.ofNullable(asked.get(need))
        .or(() -> tools.store().layers().receipt(need).flatMap(Receipt::asked));
  }

  private Receipt expected(PlannedBuild build, Provided provided, Scope scope) {
    Path prefix = scope.context().prefix();
    Bindings bindings = new PreviewBindings(scope);
    return new Receipt(
        Receipt.FORMAT,
        "",
        build,
        prefix.toString(),
        provided.direct(),
        List.of(),
        scope.context().compilers(),
        Map.of(),
        ModuleEnvironment.expected(build.recipe(), prefix, bindings),
        List.of(),
        List.of(),
        false,
        "",
        Release.version());
  }

  private Map<String, String> compilerVariables(Scope scope) {
    Map<String, String> shown = new TreeMap<>(scope.environment());
    shown.keySet().removeIf(name -> !COMPILER_VARIABLE.matcher(name).matches());
    shown.replaceAll((name, value) -> secrets.mask(value));
    return shown;
  }

  private DryRun.Listing masked(DryRun.Listing step) {
    return new DryRun.Listing(
        step.name(), step.directory(), step.commands().stream().map(secrets::mask).toList());
  }
}
