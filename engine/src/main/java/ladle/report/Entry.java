package ladle.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import ladle.host.HostDescription;
import ladle.model.CheckResult;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Sha256;
import ladle.model.StepTime;
import ladle.model.UsedSource;
import org.jspecify.annotations.Nullable;

/**
 * One recipe of a report.
 *
 * @param module its name, or the file's name less the extension if it could not be planned
 * @param reason why it failed or was skipped; the first line can stand alone
 * @param inputs absent if it could not be planned
 * @param attempt absent if its build never started
 * @param restrictedTo the group outside which nothing that its build printed may be told
 */
public record Entry(
    String module,
    boolean requested,
    Outcome.Status status,
    String reason,
    @Nullable Inputs inputs,
    @Nullable Attempt attempt,
    @Internal @Nullable String restrictedTo) {

  public Entry(
      String module,
      boolean requested,
      Outcome.Status status,
      String reason,
      @Nullable Inputs inputs,
      @Nullable Attempt attempt) {
    this(module, requested, status, reason, inputs, attempt, null);
  }

  /** What was to be built. {@code files} are its patches and own files, by name. */
  public record Inputs(
      String recipeFile,
      Sha256 recipeSha256,
      String toolchain,
      Map<String, String> options,
      Platform target,
      Map<String, Sha256> files,
      @Internal @Nullable String builtBy) {
    public Inputs(
        String recipeFile,
        Sha256 recipeSha256,
        String toolchain,
        Map<String, String> options,
        Platform target,
        Map<String, Sha256> files) {
      this(recipeFile, recipeSha256, toolchain, options, target, files, null);
    }

    static Inputs of(PlannedBuild build) {
      Path file = Path.of(build.recipe().file());
      Map<String, Sha256> files = new TreeMap<>();
      build.attachments().forEach(attachment -> files.put(attachment.name(), attachment.sha256()));
      try {
        return new Inputs(
            file.getFileName().toString(),
            // A build from a lock has no file, and the lock's recipe stands for it.
            Files.exists(file) ? Sha256.of(file) : Sha256.of(Json.write(build.recipe())),
            build.recipe().toolchain().toString(),
            build.recipe().withoutSecrets().optionValues(),
            build.target(),
            files,
            build.recipe().origins().handover() == null ? null : "EasyBuild");
      } catch (IOException e) {
        throw Failure.io("read " + file, e);
      }
    }
  }

  /** What happened. {@code logTail} is kept only for a failure. */
  public record Attempt(
      HostDescription host,
      long millis,
      long peakMemoryBytes,
      List<StepTime> steps,
      List<UsedSource> sources,
      List<CheckResult> checks,
      @Nullable String failedStep,
      @Nullable Diagnosis diagnosis,
      List<String> logTail) {}

  /** A module of a plan, as it stands if the run ends before it can report. */
  public static Entry awaiting(Plan.Node node) {
    String module = node.module().toString();
    if (!node.isToBuild()) {
      return new Entry(module, node.requested(), Outcome.Status.ALREADY_INSTALLED, "", null, null);
    }
    String reason = "no result: the run is still going, or was killed";
    return new Entry(
        module,
        node.requested(),
        Outcome.Status.SKIPPED,
        reason,
        Inputs.of(node.requireBuild()),
        null,
        node.requireBuild().recipe().ruled().group());
  }

  /** A recipe file that could not be read or planned. */
  public static Entry unplanned(Path file, Failure why) {
    String name = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    // The message starts with the file's long path, and the first line must say what is wrong.
    String reason =
        why.location() == null ? why.getMessage() : why.what() + "\n" + why.getMessage();
    return new Entry(name, true, Outcome.Status.FAIL, reason, null, null);
  }

  /** This entry once its build has ended on {@code host}, or with none, without having started. */
  public Entry ended(Outcome whole, @Nullable HostDescription host) {
    Outcome outcome = restrictedTo == null ? whole : withoutWords(whole);
    boolean failed = outcome.status() == Outcome.Status.FAIL;
    if (host == null || !(failed || outcome.status() == Outcome.Status.SUCCESS)) {
      return new Entry(
          module, requested, outcome.status(), outcome.reason(), inputs, null, restrictedTo);
    }
    Attempt made =
        new Attempt(
            host,
            outcome.millis(),
            outcome.peakMemoryBytes(),
            outcome.steps(),
            outcome.sources(),
            outcome.checks(),
            outcome.failedStep(),
            outcome.diagnosis(),
            failed && outcome.log() != null ? LogTail.of(Path.of(outcome.log())) : List.of());
    return new Entry(
        module, requested, outcome.status(), outcome.reason(), inputs, made, restrictedTo);
  }

  /** A reason, a diagnosis and a check's name may all quote the recipe or the log. */
  private Outcome withoutWords(Outcome whole) {
    return new Outcome(
        whole.module(),
        whole.status(),
        whole.status() == Outcome.Status.FAIL ? untold() : whole.reason(),
        whole.millis(),
        whole.peakMemoryBytes(),
        whole.steps(),
        whole.sources(),
        List.of(),
        whole.failedStep(),
        null,
        null);
  }

  private String untold() {
    return "it is restricted to the group " + restrictedTo + ", so the cause is not told here";
  }

  /** This entry when the whole plan was refused. */
  public Entry refused(Failure why) {
    return status == Outcome.Status.SKIPPED
        ? new Entry(
            module,
            requested,
            status,
            restrictedTo == null ? why.getMessage() : untold(),
            inputs,
            null,
            restrictedTo)
        : this;
  }

  Optional<Attempt> tried() {
    return Optional.ofNullable(attempt);
  }

  boolean isInstalled() {
    return status == Outcome.Status.SUCCESS || status == Outcome.Status.ALREADY_INSTALLED;
  }

  /** SUCCESS, FAIL or SKIPPED. */
  String result() {
    return status == Outcome.Status.ALREADY_INSTALLED ? "SKIPPED" : status.name();
  }

  /** The one line that says why it was not built: the log's real error, where that is known. */
  String headline() {
    if (status == Outcome.Status.ALREADY_INSTALLED) {
      return "already installed";
    }
    return tried()
        .map(Attempt::diagnosis)
        .map(Diagnosis::error)
        .orElse(reason.lines().findFirst().orElse(""));
  }

  List<CheckResult> skippedChecks() {
    return tried().map(Attempt::checks).orElse(List.of()).stream()
        .filter(check -> check.status() == CheckResult.Status.SKIPPED)
        .toList();
  }
}
