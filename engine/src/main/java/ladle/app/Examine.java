package ladle.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.build.BuildPolicy;
import ladle.diagnose.Checkup;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.host.sandbox.Sandboxes;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.settings.BuildSettings;
import ladle.settings.Settings;
import ladle.store.Store;

/** Finds what would make a build fail on this host. */
@Internal
public final class Examine {
  @Internal
  public record Result(
      Checkup checkup,
      Sandboxes.Offer sandbox,
      List<String> cpuFlags,
      List<ModuleName> toBuild,
      List<Failure> problems,
      List<Failure> warnings) {}

  private final Settings settings;
  private final HostFacts host;
  private final Store store;
  private final Optional<Path> moduleTool;
  private final Readiness readiness;
  private final Explaining explaining;
  private final ModuleSyntax syntax;

  public Examine(
      Settings settings,
      HostFacts host,
      Store store,
      Optional<Path> moduleTool,
      Readiness readiness,
      Explaining explaining,
      ModuleSyntax syntax) {
    this.settings = settings;
    this.host = host;
    this.store = store;
    this.moduleTool = moduleTool;
    this.readiness = readiness;
    this.explaining = explaining;
    this.syntax = syntax;
  }

  /** With specs, all that installing them would build; with none, the host and its whole tree. */
  public Result run(Planning planning, List<String> specs) {
    List<Path> systemPath = BuildPolicy.systemPathWith(settings.get(BuildSettings.SYSTEM_PATH));
    Checkup checkup = Checkup.of(host, store.layout(), systemPath, moduleTool);
    List<Failure> problems = new ArrayList<>();
    List<ModuleName> toBuild = List.of();
    List<String> cpuFlags = CpuFlags.of(planning.platform(), host);
    if (specs.isEmpty()) {
      problems.addAll(checkup.problems());
      problems.addAll(readiness.problemsInTree());
      explaining.mistakeInRules().ifPresent(problems::add);
    } else {
      Plan plan = planning.plan(specs);
      toBuild = plan.toBuild().stream().map(Plan.Node::module).toList();
      if (!toBuild.isEmpty()
          && plan.toBuild().stream()
              .noneMatch(node -> node.requireBuild().recipe().takesCpuFlags())) {
        cpuFlags = List.of();
      }
      problems.addAll(readiness.problems(plan));
      moduleTool.flatMap(Checkup::absenceOfModuleTool).ifPresent(problems::add);
    }
    List<Failure> warnings = new ArrayList<>(checkup.warnings());
    syntax
        .unloadable()
        .or(() -> syntax.luaLeftOver(settings.placeFlags()))
        .ifPresent(warnings::add);
    readiness.confinement().shortfall().ifPresent(warnings::add);
    return new Result(
        checkup, readiness.confinement().offer(), cpuFlags, toBuild, problems, warnings);
  }
}
