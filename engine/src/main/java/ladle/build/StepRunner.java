package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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
  private final Workspace workspace;
  private final ActionRunner actions;
  private final Transaction transaction;
  private final Consumer<String> announce;
  private final List<String> done;
  private final Set<String> doneBefore;
  private int position;

  StepRunner(
      Workspace workspace,
      ActionRunner actions,
      Transaction transaction,
      Consumer<String> announce) {
    this.workspace = workspace;
    this.actions = actions;
    this.transaction = transaction;
    this.announce = announce;
    this.done = workspace.done();
    this.doneBefore = Set.copyOf(done);
  }

  /** Leaves the prefix open, with all that the steps installed. */
  void run(List<Step> steps, Scope base) throws IOException {
    for (Step step : steps) {
      run(step, base.in(step.directory() == null ? base.directory() : base.path(step.directory())));
    }
    openPrefix();
    workspace.save("check", base);
  }

  private void run(Step step, Scope scope) throws IOException {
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
    } else if (position < done.size() && done.get(position).equals(digest)) {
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

  private void prepare(Step step, Scope scope) throws IOException {
    done.subList(position, done.size()).clear();
    announce.accept(step.name());
    if (step.writesPrefix() || workspace.prefixOpened() || transaction.isEarlyWriter()) {
      openPrefix();
    }
    Files.createDirectories(scope.directory());
    workspace.save(step.name(), scope);
  }

  private void note(String entry) {
    done.add(entry);
    position++;
  }

  private void openPrefix() {
    if (workspace.prefixOpened()) {
      transaction.resumePrefix();
    } else {
      transaction.openPrefix();
      workspace.markPrefixOpened();
    }
  }
}
