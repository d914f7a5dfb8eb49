package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ladle.model.CheckResult;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Units;
import ladle.stack.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Compare installations with their manifests, and run their checks again.")
final class VerifyCommand extends LadleCommand {
  private static final int MOST_PROBLEMS_SHOWN = 20;

  private record Answer(boolean ok, List<Verifier.Verdict> modules) {}

  @Parameters(paramLabel = "SPEC", description = "What to verify (default: everything).")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--files-only", description = "Run nothing: only compare the files.")
  private boolean filesOnly;

  @Override
  int run(Wiring wiring, Console console) {
    Verifier verifier = wiring.verifier(!filesOnly);
    List<Verifier.Verdict> verdicts = new ArrayList<>();
    for (ModuleName module : wiring.installedSpecs().orAllReadable(specs)) {
      Verifier.Verdict verdict = verifier.verify(module);
      if (Thread.currentThread().isInterrupted()) {
        throw Failure.work("interrupted");
      }
      verdicts.add(verdict);
      if (!console.isJson()) {
        console.line(describe(verdict));
      }
    }
    long failed = verdicts.stream().filter(verdict -> !verdict.ok()).count();
    if (console.isJson()) {
      console.json(new Answer(failed == 0, verdicts));
    } else if (verdicts.size() != 1) {
      console.line(
          Units.count(verdicts.size(), "installation")
              + " verified"
              + (failed == 0 ? "" : ", " + failed + " with problems"));
    }
    return exitCode(failed == 0);
  }

  private static String describe(Verifier.Verdict verdict) {
    long passed =
        verdict.checks().stream()
            .filter(check -> check.status() == CheckResult.Status.PASSED)
            .count();
    List<String> lines = new ArrayList<>();
    lines.add(
        verdict.ok()
            ? "ok      "
                + verdict.module()
                + "  "
                + Units.count(verdict.files(), "file")
                + ", "
                + Units.count(passed, "check")
            : "FAILED  " + verdict.module());
    verdict.problems().stream()
        .limit(MOST_PROBLEMS_SHOWN)
        .forEach(problem -> lines.add(problem.kind() + ": " + problem.subject()));
    if (verdict.problems().size() > MOST_PROBLEMS_SHOWN) {
      lines.add(
          "and " + (verdict.problems().size() - MOST_PROBLEMS_SHOWN) + " more, which --json lists");
    }
    for (CheckResult check : verdict.checks()) {
      if (check.status() != CheckResult.Status.PASSED) {
        lines.add(
            "check "
                + check.status().name().toLowerCase(Locale.ROOT)
                + ": "
                + check.name()
                + ": "
                + check.detail());
      }
    }
    return String.join("\n", lines).replace("\n", "\n        ");
  }
}
