package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ladle.app.Install;
import ladle.app.Intake;
import ladle.app.Jobs;
import ladle.app.Order;
import ladle.app.Reporting;
import ladle.app.Submit;
import ladle.model.Failure;
import ladle.report.Timeline;
import ladle.schedule.slurm.Batch;
import ladle.settings.BinarySettings;
import ladle.settings.BuildSettings;
import ladle.settings.JobSettings;
import ladle.settings.ReportSettings;
import ladle.settings.Setting;
import ladle.store.Presence;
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
      names = "--dependents",
      description = "With --rebuild, also rebuild all that runs on them.")
  private boolean dependents;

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

  @Mixin private TimelineOption timeline;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.of(BuildSettings.ALL, BinarySettings.ALL, JobSettings.ALL, ReportSettings.ALL)
        .<Setting<?>>flatMap(List::stream)
        .toList();
  }

  @Override
  int run(Wiring wiring, Console console) {
    Path folder = wiring.launch().workingFolder();
    Reporting.Destination destination = delivery.destination(folder);
    Optional<Intake.Proposal> proposal = delivery.proposal(console::confirm);
    requireConsistent(destination, proposal);
    // What the plan finds installed must still be there when its builds start.
    try (Presence.Hold hold = dryRun ? null : wiring.store().presence().ofInstall();
        Timeline drawing =
            timeline.open(
                folder, wiring::alsoTell, !dryRun && !moduleOnly && !delivery.isBatch())) {
      Order asked =
          new Order(
              wiring.planning().withOptions(options.typed()),
              typed,
              new Order.Manner(rebuild, resume, keepGoing),
              wiring.runReport(destination, delivery.isBatch()));
      Order accepted = wiring.intake().accept(asked, proposal).with(wiring.binaryChoice());
      Order order = dependents ? accepted.with(wiring.dependentRebuilds()) : accepted;
      if (moduleOnly) {
        return RegenerationOutput.print(wiring.regenerate().adopting(order), console);
      }
      if (dryRun) {
        DryRunOutput.print(wiring.rehearse().run(order, delivery.isBatch()), console);
        return 0;
      }
      Install install = wiring.install();
      InstallOutput output =
          new InstallOutput(console, wiring.settings(), wiring.launch().arguments());
      Consumer<Install.Result> print = result -> output.print(result, keepGoing);
      if (!delivery.isBatch()) {
        return exitCode(install.run(order, print));
      }
      Submit.Result submitted = wiring.submit().run(order);
      if (submitted.batch().isEmpty()) {
        return exitCode(install.carryOut(order, submitted.plan(), print));
      }
      boolean succeeded =
          follow(
              submitted.batch().get(),
              order,
              wiring.jobs(),
              new JobsOutput(console, wiring.settings().placeFlags()));
      if (succeeded && delivery.waits() && !console.isJson()) {
        output.print(install.resultOf(submitted.plan(), List.of()), false);
      }
      return exitCode(succeeded);
    }
  }

  private boolean follow(Batch batch, Order order, Jobs jobs, JobsOutput output) {
    if (!delivery.waits()) {
      output.submitted(batch, jobs.statusOf(List.of(batch)));
      return batch.unsubmitted().isEmpty() && order.report().leavesNothingOut();
    }
    Jobs.Ended ended = jobs.awaitEnd(List.of(batch), true);
    output.printWithFailures(ended.statuses());
    return ended.succeeded();
  }

  private void requireConsistent(
      Reporting.Destination destination, Optional<Intake.Proposal> proposal) {
    delivery.requireConsistent();
    if (typed.isEmpty() && proposal.isEmpty()) {
      throw Failure.request("name something to install").withFix("for example: ladle install zlib");
    }
    if (dependents && (!rebuild || moduleOnly)) {
      throw Failure.request("--dependents goes with --rebuild, and not with --module-only");
    }
    if (moduleOnly && (dryRun || resume || delivery.isBatch() || destination.isSomewhere())) {
      throw Failure.request(
              "--module-only builds nothing, so it takes no --dry-run, --resume, --job or report")
          .withFix("ladle module --diff shows what would change");
    }
  }
}
