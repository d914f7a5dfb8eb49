package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.fetch.Urls;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import ladle.model.Outcome;
import ladle.model.ShellWords;
import ladle.model.Units;

/** How the ends of builds read on the console. */
final class Outcomes {
  private Outcomes() {}

  /** The line that stays when a build ends. A failure's full account follows at the very end. */
  static Optional<String> progressLine(Outcome outcome) {
    return switch (outcome.status()) {
      case SUCCESS ->
          Optional.of(outcome.module() + ": installed in " + Units.duration(outcome.millis()));
      case ALREADY_INSTALLED ->
          Optional.of(outcome.module() + ": installed meanwhile by another process");
      case FAIL -> Optional.of(outcome.module() + ": failed");
      case SKIPPED -> Optional.empty();
    };
  }

  /** A failed build's error line and its log. */
  static Optional<String> firstWords(Outcome outcome) {
    return Optional.ofNullable(outcome.diagnosis())
        .map(found -> outcome.module() + ": " + found.error() + "\n  log:    " + outcome.log());
  }

  /**
   * What failed, why, and what to type next. {@code flags} lead later commands to the same tree.
   */
  static Failure failure(Outcome outcome, String flags, Optional<String> resume) {
    String step = outcome.failedStep() == null ? "" : " in step " + outcome.failedStep();
    List<String> details = new ArrayList<>();
    Diagnosis diagnosis = outcome.diagnosis();
    // The log spells a check's result in capitals.
    if (diagnosis != null
        && !outcome.reason().contains(diagnosis.error().replace("check FAILED", "check failed"))) {
      details.add(diagnosis.error());
    }
    outcome
        .reason()
        .lines()
        .forEach(line -> details.add(line.startsWith("  fix:") ? line.strip() : line));
    if (diagnosis != null && diagnosis.cause() != null) {
      details.add("cause:  " + diagnosis.cause());
    }
    if (diagnosis != null && diagnosis.fix() != null) {
      details.add("fix:    " + diagnosis.fix());
    }
    if (outcome.log() != null) {
      details.add("log:    ladle log " + outcome.module() + flags + "     (" + outcome.log() + ")");
    }
    resume.ifPresent(
        command ->
            details.add(
                "debug:  ladle shell " + outcome.module() + flags + "     then: " + command));
    return Failure.work(
            outcome.module() + " failed" + step + " after " + Units.duration(outcome.millis()))
        .withDetails(details);
  }

  static List<List<String>> table(List<Outcome> outcomes) {
    List<List<String>> rows = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      String remark =
          switch (outcome.status()) {
            case SUCCESS -> Units.duration(outcome.millis());
            case FAIL ->
                outcome.failedStep() == null
                    ? outcome.reason().lines().findFirst().orElse("")
                    : "in step " + outcome.failedStep();
            case ALREADY_INSTALLED, SKIPPED -> outcome.reason();
          };
      rows.add(
          List.of(outcome.module().toString(), outcome.status().name().replace('_', ' '), remark));
    }
    return rows;
  }

  /** What was {@code typed}, made to go on where it failed. */
  static String resumeCommand(String command, List<String> typed) {
    List<String> arguments = new ArrayList<>(typed);
    arguments.removeAll(List.of("--resume", "--rebuild"));
    arguments.add(arguments.indexOf(command) + 1, "--resume");
    return "ladle " + ShellWords.join(arguments.stream().map(Urls::mask).toList());
  }
}
