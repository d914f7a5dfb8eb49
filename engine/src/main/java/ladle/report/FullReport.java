package ladle.report;

import static ladle.report.Markdown.code;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.CheckResult;
import ladle.model.Diagnosis;
import ladle.model.Platform;
import ladle.model.Sha256;
import ladle.model.Units;
import ladle.model.UsedSource;

/** A whole report as Markdown: the summary, then all that is known about each build. */
public final class FullReport {
  private FullReport() {}

  public static String of(Report report) {
    Report.Run run = report.run();
    StringBuilder text = new StringBuilder(Summary.of(report));
    text.append("- Started: ").append(code(run.startedAt())).append('\n');
    text.append("- Ladle: ").append(code(report.ladleVersion())).append("\n\n");
    text.append(Markdown.block(List.of(run.command().replace(" --", " \\\n    --"))));
    for (Entry entry : report.builds()) {
      text.append("\n### ")
          .append(code(entry.module()))
          .append(": ")
          .append(entry.result())
          .append('\n');
      text.append(details(entry));
    }
    if (!run.environment().isEmpty()) {
      text.append("\n### Environment\n\n");
      text.append(
          Markdown.block(run.environment().entrySet().stream().map(Object::toString).toList()));
    }
    return text.toString();
  }

  /** Why a build failed, with up to {@code logLines} each around the error and from the end. */
  static String failure(Entry entry, int logLines) {
    StringBuilder text = new StringBuilder("\n");
    text.append(Markdown.block(entry.reason().lines().limit(logLines).toList()));
    Diagnosis diagnosis = entry.tried().map(Entry.Attempt::diagnosis).orElse(null);
    if (diagnosis != null) {
      text.append("\n- Error: ").append(code(diagnosis.error())).append('\n');
      if (diagnosis.cause() != null) {
        text.append("- Cause: ").append(code(diagnosis.cause())).append('\n');
      }
      if (diagnosis.fix() != null) {
        text.append("- Fix: ").append(code(diagnosis.fix())).append('\n');
      }
    }
    List<String> tail =
        LogTail.last(entry.tried().map(Entry.Attempt::logTail).orElse(List.of()), logLines);
    if (diagnosis != null && Collections.indexOfSubList(tail, diagnosis.context()) < 0) {
      text.append("\nThe log around line ").append(diagnosis.line()).append(":\n\n");
      text.append(Markdown.block(around(diagnosis, logLines)));
    }
    if (!tail.isEmpty()) {
      text.append("\nThe end of the log:\n\n").append(Markdown.block(tail));
    }
    return text.toString();
  }

  private static List<String> around(Diagnosis diagnosis, int count) {
    int first = Math.max(0, diagnosis.context().indexOf(diagnosis.error()) - count / 2);
    return diagnosis.context().stream().skip(first).limit(count).toList();
  }

  private static String details(Entry entry) {
    List<String> facts = new ArrayList<>();
    if (entry.inputs() != null) {
      facts.addAll(facts(entry.inputs()));
    }
    entry.tried().ifPresent(attempt -> facts.addAll(facts(attempt)));
    String list = facts.stream().map(fact -> "- " + fact + "\n").collect(Collectors.joining());
    String why =
        switch (entry.status()) {
          case SUCCESS -> "";
          case ALREADY_INSTALLED -> "\nIt was already installed.\n";
          case FAIL, SKIPPED -> failure(entry, LogTail.MOST_LINES);
        };
    return (list.isEmpty() ? "" : "\n" + list) + why;
  }

  private static List<String> facts(Entry.Inputs inputs) {
    List<String> facts = new ArrayList<>();
    facts.add("Recipe: " + file(inputs.recipeFile(), inputs.recipeSha256()));
    inputs.files().forEach((name, sha256) -> facts.add("With: " + file(name, sha256)));
    facts.add("Toolchain: " + code(inputs.toolchain()));
    if (inputs.builtBy() != null) {
      facts.add("Built by: " + code(inputs.builtBy()));
    }
    Platform target = inputs.target();
    List<String> gpus =
        Stream.concat(target.nvidiaGpus().stream(), target.amdGpus().stream()).toList();
    facts.add(
        "Target: "
            + code(target.arch())
            + ", CPU "
            + code(target.cpu())
            + (gpus.isEmpty() ? "" : ", GPUs " + code(String.join(" ", gpus))));
    if (!inputs.options().isEmpty()) {
      facts.add(
          inputs.options().entrySet().stream()
              .map(option -> code(option.toString()))
              .collect(Collectors.joining(", ", "Options: ", "")));
    }
    return facts;
  }

  private static List<String> facts(Entry.Attempt attempt) {
    List<String> facts = new ArrayList<>();
    for (UsedSource source : attempt.sources()) {
      facts.add(
          "Source: " + file(source.knownAs(), source.sha256()) + ", from " + code(source.origin()));
    }
    facts.add("Host: " + code(attempt.host().name()));
    String steps =
        attempt.steps().stream()
            .map(step -> code(step.step()) + " " + Units.duration(step.millis()))
            .collect(Collectors.joining(", "));
    facts.add(
        "Time: " + Units.duration(attempt.millis()) + (steps.isEmpty() ? "" : " (" + steps + ")"));
    facts.add(
        "Peak memory: "
            + (attempt.peakMemoryBytes() == 0
                ? "not measured"
                : Units.size(attempt.peakMemoryBytes())));
    for (CheckResult check : attempt.checks()) {
      String detail = check.detail().isEmpty() ? "" : ": " + code(check.detail());
      facts.add("Check " + check.status() + ": " + code(check.name()) + detail);
    }
    return facts;
  }

  private static String file(String name, Sha256 sha256) {
    return code(name) + ", SHA-256 " + code(sha256.hex());
  }
}
