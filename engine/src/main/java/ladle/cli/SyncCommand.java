package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.app.Order;
import ladle.app.Stack;
import ladle.app.SyncRun;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.report.Timeline;
import ladle.settings.BinarySettings;
import ladle.settings.BuildSettings;
import ladle.settings.JobSettings;
import ladle.settings.Setting;
import ladle.settings.StackFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Make the tree match a stack file, and write its lock.")
final class SyncCommand extends LadleCommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A stack file or an easystack file; stack.toml if none is named.")
  private String file = "stack.toml";

  @Option(
      names = "--target",
      paramLabel = "NAME",
      split = ",",
      description = "Only this target of the file.")
  private List<String> targets = new ArrayList<>();

  @Option(names = "--dry-run", description = "List what would be done, and why.")
  private boolean dryRun;

  @Option(
      names = "--prune",
      description = "Also remove what this stack no longer needs, after asking.")
  private boolean prune;

  @Option(
      names = {"--yes", "-y"},
      description = "Prune without asking.")
  private boolean yes;

  @Option(names = "--locked", description = "Fail if the lock would change.")
  private boolean locked;

  @Option(names = "--frozen", description = "Build what the lock holds, and read no recipe.")
  private boolean frozen;

  @Option(names = "--lock-only", description = "Write the lock, and leave the trees alone.")
  private boolean lockOnly;

  @Option(
      names = "--resume",
      description = "Go on with a failed build even though its recipe has changed.")
  private boolean resume;

  @Option(
      names = "--keep-going",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "After a failure, build all that does not depend on it; the default.")
  private boolean keepGoing = true;

  @Option(names = "--job", description = "Build in Slurm jobs, all targets at once.")
  private boolean job;

  @Option(
      names = "--wait",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "With --job, follow the jobs to their end; the default.")
  private boolean wait = true;

  @Mixin private TimelineOption timeline;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.of(BuildSettings.ALL, BinarySettings.ALL, JobSettings.ALL)
        .<Setting<?>>flatMap(List::stream)
        .toList();
  }

  @Override
  int run(Wiring wiring, Console console) {
    Path path = wiring.launch().workingFolder().resolve(file).normalize();
    requireConsistent(path);
    try (Stack stack = wiring.stack(path, frozen, targets, job)) {
      return sync(
          stack,
          new SyncOutput(console, stack, wiring.launch().arguments()),
          console.events(),
          alone ->
              timeline.open(
                  wiring.launch().workingFolder(), wiring::alsoTell, alone && !dryRun && !job));
    }
  }

  private int sync(
      Stack stack,
      SyncOutput output,
      Events events,
      Function<Boolean, @Nullable Timeline> drawings) {
    if (locked) {
      stack.requireLocked();
    }
    if (lockOnly) {
      output.lockWritten(!locked && stack.writeLock());
      return 0;
    }
    if (!dryRun) {
      stack.hold();
    }
    List<SyncRun.Target> work = stack.compare(new Order.Manner(false, true, keepGoing));
    Timeline drawing = drawings.apply(work.size() == 1);
    if (dryRun) {
      output.preview(work, prune);
      return exitCode(work.stream().noneMatch(target -> target.changes.refused()));
    }
    boolean mayPrune = prune && output.mayPrune(work, yes);
    boolean lockChanged = !locked && stack.writeLock();
    output.announce(work);
    try (drawing) {
      new SyncRun(work, resume, events).carryOut(job, wait, mayPrune);
      output.print(work, lockChanged, wait);
    }
    return exitCode(mayPrune == prune && work.stream().allMatch(SyncRun.Target::succeeded));
  }

  private void requireConsistent(Path path) {
    if (StackFile.isLock(path) && !frozen) {
      throw Failure.request(file + " is a lock")
          .withFix("add --frozen to build it, or name its stack file");
    } else if (frozen && (locked || lockOnly)) {
      throw Failure.request("--frozen reads no recipe, so it can neither check nor write the lock")
          .withFix("leave out one of the two flags");
    } else if (lockOnly && (dryRun || prune || job)) {
      throw Failure.request("--lock-only takes no --dry-run, --prune or --job")
          .withFix("--lock-only --locked checks the lock and changes nothing");
    } else if (prune && job && !wait) {
      throw Failure.request("--prune removes nothing until the builds have ended")
          .withFix("leave out --no-wait, or prune afterwards");
    }
  }
}
