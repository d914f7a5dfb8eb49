package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ladle.host.Invocation;
import ladle.host.Supervisor;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.ShellWords;
import ladle.model.Units;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Performs actions, writing each to the log before it starts. */
final class ActionRunner {
  private static final int LONGEST_COMMAND_SHOWN = 200;
  private static final Value ALL_JOBS = Value.concat(List.of(Value.of("-j"), new Value.Jobs(0)));

  /**
   * Make 4.1 and older know only the first name, and 4.2 only the second. Each passes over the one
   * that it does not know, which alone would leave -j without a limit.
   */
  private static final String JOIN_JOBSERVER = "-j --jobserver-fds=8,9 --jobserver-auth=8,9";

  private final Supervisor supervisor;
  private final BuildLog log;
  private final Slots slots;
  private final Duration silenceLimit;
  private final Consumer<String> warn;
  private long actionStart;
  private int depth;
  private String heading = "";
  private OptionalLong failedOutput = OptionalLong.empty();

  ActionRunner(
      Supervisor supervisor,
      BuildLog log,
      Slots slots,
      Duration silenceLimit,
      Consumer<String> warn) {
    this.supervisor = supervisor;
    this.log = log;
    this.slots = slots;
    this.silenceLimit = silenceLimit;
    this.warn = warn;
  }

  /** A runner for another thread of the same build. */
  ActionRunner beside(Path file) {
    return new ActionRunner(
        supervisor.sibling(), new BuildLog(file, log.secrets()), slots, silenceLimit, warn);
  }

  ActionRunner loggingTo(Path file) {
    return new ActionRunner(
        supervisor, new BuildLog(file, log.secrets()), slots, silenceLimit, warn);
  }

  BuildLog log() {
    return log;
  }

  void heading(String step) {
    if (!step.equals(heading)) {
      heading = step;
      log.line("==> " + step);
    }
  }

  void forgetFailure() {
    failedOutput = OptionalLong.empty();
  }

  /** Where in the log the first command that failed begins. */
  OptionalLong failedOutput() {
    return failedOutput;
  }

  void perform(Action action, Scope scope, boolean hasRunBefore) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw Failure.work("interrupted");
    }
    if (action instanceof Action.Run run) {
      runWithSlots(run, scope);
      return;
    }
    if (LateLogic.questionOf(action) != null) {
      follow(
          LateLogic.ask(action, scope),
          scope,
          (inner, item) -> perform(inner, scope, hasRunBefore));
      return;
    }
    announce(action, scope);
    if (action instanceof Action.Env env) {
      scope.apply(env);
    } else if (action instanceof Action.Copy copy) {
      FileActions.copy(copy, scope);
    } else if (action instanceof Action.Symlink symlink) {
      FileActions.symlink(symlink, scope);
    } else if (action instanceof Action.Remove remove) {
      FileActions.remove(remove, scope);
    } else if (action instanceof Action.Mkdir mkdir) {
      for (Path folder : scope.paths(mkdir.paths())) {
        Files.createDirectories(folder);
      }
    } else if (action instanceof Action.Chmod chmod) {
      List<String> argv =
          Stream.concat(Stream.of("chmod", "--", chmod.mode()), scope.words(chmod.paths()).stream())
              .toList();
      try (CommandOutput output = new CommandOutput(log, scope.context().folders().root(), false)) {
        execute(
            new Invocation(argv, scope.directory(), scope.environment()),
            "chmod",
            new byte[0],
            output);
      }
    } else if (action instanceof Action.Substitute edit) {
      FileActions.substitute(edit, scope, hasRunBefore);
    } else if (action instanceof Action.Unpack unpack) {
      SourceActions.unpack(unpack, scope);
    } else if (action instanceof Action.ApplyPatch patch) {
      log.line(SourceActions.patch(patch, scope).stripTrailing());
    } else {
      FileActions.write((Action.Write) action, scope);
    }
  }

  /** Logs a condition or a loop around the actions that it chooses. */
  void follow(LateLogic logic, Scope scope, LateLogic.Performer performer) throws IOException {
    boolean isLoop = logic.action() instanceof Action.Each;
    boolean none = logic.found().isEmpty();
    String answer = isLoop ? Units.count(logic.found().size(), "path") : String.valueOf(!none);
    announce(ActionText.of(logic.action(), scope) + "  # " + answer);
    if (none && !logic.choosesNothing()) {
      announce("else");
    }
    depth++;
    try {
      logic.follow(scope, performer);
    } finally {
      depth--;
    }
    announce(isLoop ? "done" : "fi");
  }

  private void runWithSlots(Action.Run run, Scope scope) throws IOException {
    Optional<Path> jobserver = slots.jobserver();
    if (jobserver.isPresent() && scope.slots() == slots.total() && isParallelMake(run)) {
      run(run, scope, jobserver.get());
      return;
    }
    int wanted =
        run.values().stream()
            .flatMap(Value::refs)
            .filter(Value.Jobs.class::isInstance)
            .mapToInt(ref -> scope.jobs((Value.Jobs) ref))
            .max()
            .orElse(1);
    try (Slots.Loan loan = slots.borrow(wanted)) {
      run(run, scope.withSlots(loan.count()), null);
    }
  }

  private static boolean isParallelMake(Action.Run run) {
    return run.argv().get(0).equals(Value.of("make")) && run.argv().contains(ALL_JOBS);
  }

  private void run(Action.Run run, Scope outer, @Nullable Path jobserver) throws IOException {
    Scope scope =
        outer.in(run.directory() == null ? outer.directory() : outer.path(run.directory()));
    scope.makeDirectory();
    announce(run, scope);
    List<String> argv = scope.words(run.argv());
    run.environment().forEach(scope::apply);
    Invocation invocation = new Invocation(argv, scope.directory(), scope.environment());
    if (jobserver != null) {
      invocation = joining(jobserver, invocation, scope.text(ALL_JOBS));
    }
    String shown = log.secrets().mask(ShellWords.join(argv)).lines().findFirst().orElse("");
    shown =
        shown.length() > LONGEST_COMMAND_SHOWN
            ? shown.substring(0, LONGEST_COMMAND_SHOWN) + " ..."
            : shown;
    byte[] stdin = run.stdin() == null ? new byte[0] : scope.text(run.stdin()).getBytes(UTF_8);
    Path folder = scope.context().folders().root();
    try (CommandOutput output = new CommandOutput(log, folder, run.captureAs() != null)) {
      execute(invocation, shown, stdin, output);
      if (run.captureAs() != null) {
        if (output.capturedTooMuch()) {
          throw Failure.work(shown + " printed more than the 1 MiB that can be captured");
        }
        scope.context().captured().put(run.captureAs(), output.captured());
      }
      if (run.prints() != null && !output.holds(scope.text(run.prints()))) {
        String printed = output.excerpt(LONGEST_COMMAND_SHOWN);
        throw Failure.work(shown + " did not print '" + scope.text(run.prints()) + "'")
            .withDetails(
                List.of(printed.isEmpty() ? "it printed nothing" : "it printed: " + printed));
      }
      UnknownOptions.warning(scope.context().recipe(), argv, output).ifPresent(warn);
    }
  }

  /** Java cannot hand descriptors to a child, so a shell opens the pipe. -jN would override it. */
  private static Invocation joining(Path jobserver, Invocation make, String jobsFlag) {
    List<String> argv =
        new ArrayList<>(
            List.of("/bin/sh", "-c", "exec \"$@\" 8<>\"$0\" 9<>\"$0\"", jobserver.toString()));
    make.argv().stream().filter(word -> !word.equals(jobsFlag)).forEach(argv::add);
    Map<String, String> environment = new HashMap<>(make.environment());
    new EnvChange(EnvChange.Operation.APPEND, "MAKEFLAGS", JOIN_JOBSERVER, " ")
        .applyTo(environment);
    return new Invocation(argv, make.directory(), environment);
  }

  private void announce(Action action, Scope scope) throws IOException {
    announce(ActionText.of(action, scope));
  }

  private void announce(String command) throws IOException {
    actionStart = log.size();
    log.line("$ " + ActionText.INDENT.repeat(depth) + command);
  }

  private void execute(Invocation invocation, String shown, byte[] stdin, CommandOutput output)
      throws IOException {
    int status =
        supervisor.run(
            invocation, stdin, output.file(), output.captureFile(), silenceLimit, output::catchUp);
    output.finish();
    if (status != 0) {
      failedOutput = OptionalLong.of(failedOutput.orElse(actionStart));
      throw Failure.work(
              shown
                  + (status > 128 && status <= 192
                      ? " was ended by signal " + (status - 128)
                      : " exited with status " + status))
          .withDetails(output.linesIfFew());
    }
  }
}
