package ladle.build;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Action;
import ladle.model.Json;
import ladle.model.Sha256;
import ladle.model.Step;
import ladle.store.Transaction;

/**
 * Runs a recipe's steps, noting each action that ends well. A resumed build passes over those
 * actions, up to the first one that failed or that the recipe has changed since.
 */
final class StepRunner {
  private static final String EXTENSIONS = "extensions from ";

  private static final Pattern TESTING = Pattern.compile("(?<![\\w/=-])(c?tests?|check)\\b");

  private final Workspace workspace;
  private final ActionRunner actions;
  private final Transaction transaction;
  private final Consumer<String> announce;
  private final List<String> done;
  private final Set<String> doneBefore;
  private int position;
  private boolean worked;

  /** {@code done} is the workspace's list for these steps. */
  StepRunner(
      Workspace workspace,
      List<String> done,
      ActionRunner actions,
      Transaction transaction,
      Consumer<String> announce) {
    this.workspace = workspace;
    this.actions = actions;
    this.transaction = transaction;
    this.announce = announce;
    this.done = done;
    this.doneBefore = Set.copyOf(done);
  }

  /** Leaves the prefix open, with all that the steps installed. */
  void run(List<Step> steps, Scope base, ExtensionRunner extensions) throws IOException {
    for (int next = 0; next < steps.size(); ) {
      List<Step> beside =
          steps.subList(next, steps.size()).stream()
              .takeWhile(step -> step.extension() != null)
              .toList();
      if (beside.isEmpty()) {
        run(steps.get(next), base);
      } else {
        runExtensions(beside, base, extensions);
      }
      next += Math.max(1, beside.size());
    }
    openPrefix();
    workspace.save("check", base);
  }

  /** Each has a list of its own of what is done, which holds as long as all before them does. */
  private void runExtensions(List<Step> steps, Scope base, ExtensionRunner runner)
      throws IOException {
    String mark = EXTENSIONS + steps.get(0).name();
    boolean resumed = position < done.size() && done.get(position).equals(mark);
    if (resumed) {
      position++;
    } else {
      forgetTheRest();
      note(mark);
    }
    openPrefix();
    ExtensionQueue queue = new ExtensionQueue(steps, base);
    if (!resumed) {
      queue.all().forEach(item -> workspace.forget(item.key()));
    }
    runner.run(queue, (item, its) -> runExtension(item, its, base));
  }

  private boolean runExtension(ExtensionQueue.Item item, ActionRunner its, Scope base)
      throws IOException {
    Consumer<String> begin =
        step -> {
          forgetTheRest();
          if (its == actions) {
            announce.accept(step);
          } else {
            its.heading(step);
          }
        };
    StepRunner inner =
        new StepRunner(workspace, workspace.done(item.key()), its, transaction, begin);
    if (item.startsOver()) {
      inner.forgetTheRest();
    }
    // Loops of different extensions give their paths the same names.
    Scope scope = base.withOwnCaptures();
    try {
      for (Step step : item.steps) {
        inner.run(step, scope);
      }
    } finally {
      workspace.keep(scope.context().captured());
    }
    return inner.worked;
  }

  private void run(Step step, Scope base) throws IOException {
    Scope scope =
        base.in(step.directory() == null ? base.directory() : base.path(step.directory()));
    if (workspace.prefixOpened() && Pip.runsIn(step)) {
      openPrefix();
      Pip.seeing(scope.context().prefix()).forEach(scope::apply);
    }
    for (Action action : step.actions()) {
      run(step, action, "", scope);
    }
  }

  /** {@code items} are the paths of the loops around the action. */
  private void run(Step step, Action action, String items, Scope scope) throws IOException {
    Action question = LateLogic.questionOf(action);
    String digest =
        Sha256.of(
                step.name()
                    + Json.write(
                        Arrays.asList(step.directory(), question == null ? action : question))
                    + items)
            .hex();
    if (question != null) {
      actions.follow(
          answer(step, action, digest, scope),
          scope,
          (inner, item) -> run(step, inner, items + item, scope));
    } else if (position < done.size()
        && done.get(position).equals(digest)
        && !lostItsValue(action, scope)) {
      position++;
      if (action instanceof Action.Env env) {
        scope.apply(env);
      }
    } else {
      prepare(step, scope);
      actions.perform(action, scope, doneBefore.contains(digest));
      note(digest);
    }
  }

  /** An earlier answer stands, as the files may have changed, unless its first action failed. */
  private LateLogic answer(Step step, Action action, String digest, Scope scope)
      throws IOException {
    if (position < done.size() && done.get(position).startsWith(digest)) {
      String found = done.get(position).substring(digest.length());
      LateLogic earlier = new LateLogic(action, List.of(Json.read(found, String[].class)));
      if (position + 1 < done.size() || earlier.choosesNothing()) {
        position++;
        return earlier;
      }
    }
    prepare(step, scope);
    LateLogic logic = LateLogic.ask(action, scope);
    note(digest + Json.write(logic.found()));
    return logic;
  }

  /** An extension's values are saved only when it ends, which a kill does not wait for. */
  private static boolean lostItsValue(Action action, Scope scope) {
    return action instanceof Action.Run run
        && run.captureAs() != null
        && !scope.context().captured().containsKey(run.captureAs());
  }

  private void prepare(Step step, Scope scope) throws IOException {
    worked = true;
    forgetTheRest();
    announce.accept(step.name());
    if (step.writesPrefix()
        || workspace.prefixOpened()
        || transaction.isEarlyWriter()
        || wouldTestOldLibraries(step, scope)) {
      openPrefix();
    }
    scope.makeDirectory();
    workspace.save(step.name(), scope);
  }

  private void forgetTheRest() {
    synchronized (workspace) {
      done.subList(position, done.size()).clear();
    }
  }

  /** Run paths name the prefix before the build folder. */
  private boolean wouldTestOldLibraries(Step step, Scope scope) {
    return transaction.isReplacingInPlace()
        && Stream.concat(
                Stream.of(step.name()),
                step.actions().stream()
                    .flatMap(action -> action.withInner().stream())
                    .filter(Action.Run.class::isInstance)
                    .flatMap(run -> run.values().stream())
                    .map(Json::write))
            .anyMatch(text -> TESTING.matcher(text).find())
        && !Globs.matches(scope.context().prefix(), "lib*/lib*.so*").isEmpty();
  }

  private void note(String entry) {
    synchronized (workspace) {
      done.add(entry);
    }
    position++;
  }

  private void openPrefix() {
    synchronized (workspace) {
      if (workspace.prefixOpened()) {
        transaction.resumePrefix();
      } else {
        transaction.openPrefix();
        workspace.markPrefixOpened();
      }
    }
  }
}
