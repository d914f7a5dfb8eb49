package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.settings.BuildSettings;
import ladle.settings.JobSettings;
import ladle.settings.ReportSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Install packages, with all that they need.")
final class InstallCommand extends LadleCommand {
  @Parameters(paramLabel = "SPEC", description = "NAME, NAME/VERSION or a recipe file.")
  private List<String> typed = new ArrayList<>();

  @Mixin private SpecOptions options;

  @Option(names = "--dry-run", description = "Print every command, and run none.")
  private boolean dryRun;

  @Option(
      names = "--rebuild",
      description = "Build the specs again; the old installation stays if that fails.")
  private boolean rebuild;

  @Option(
      names = "--resume",
      description = "Go on from where a failed or interrupted build stopped.")
  private boolean resume;

  @Option(
      names = "--keep-going",
      description = "After a failure, build all that does not depend on it.")
  private boolean keepGoing;

  @Option(
      names = "--module-only",
      description = "Build nothing: write the modules of what is in the prefix.")
  private boolean moduleOnly;

  @Mixin private DeliveryOptions delivery;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.of(BuildSettings.ALL, JobSettings.ALL, ReportSettings.ALL)
        .<Setting<?>>flatMap(List::stream)
        .toList();
  }

  @Override
  int run(Wiring wiring) {
    List<String> specs = delivery.specs(wiring, typed);
    if (specs.isEmpty()) {
      throw Failure.request("name something to install").withFix("for example: ladle install zlib");
    }
    if (moduleOnly) {
      if (dryRun || resume || delivery.isBatch() || delivery.isReported()) {
        throw Failure.request(
                "--module-only builds nothing, so it takes no --dry-run, --resume, --job or report")
            .withFix("ladle module --diff shows what would change");
      }
      return ModuleCommand.moduleOnly(wiring, options, specs);
    }
    Function<Platform, Plan> planner =
        platform -> {
          Plan planned =
              wiring
                  .planner()
                  .plan(
                      options.request(
                          wiring, specs, platform, rebuild || delivery.isPullRequest(), resume));
          planned.standInWarnings().forEach(wiring.events()::warn);
          return planned;
        };
    if (dryRun) {
      Plan plan = planner.apply(wiring.platform());
      new Tuning(wiring).warnOfDifferences(plan, delivery.isBatch());
      DryRunOutput.print(wiring, plan);
      return 0;
    }
    Plan plan = delivery.plan(wiring, planner);
    new Tuning(wiring).warnOfDifferences(plan, delivery.isBatch());
    if (delivery.isBatch()) {
      Installation.refuse(List.copyOf(new Soundness(wiring).faultsIn(plan).values()));
    }
    return delivery.deliver(
        wiring,
        plan,
        resume,
        () -> {
          boolean toTheEnd = keepGoing || delivery.isPullRequest();
          List<Outcome> outcomes = Installation.run(wiring, plan, resume, toTheEnd);
          new InstallOutput(wiring, plan).print(outcomes, toTheEnd);
          return outcomes;
        });
  }
}
