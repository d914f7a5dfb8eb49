package ladle.build;

import java.nio.file.Files;
import java.util.Optional;
import ladle.build.Walls.Level;
import ladle.model.PlannedBuild;
import ladle.store.Transaction;

/** Decides whether an unfinished build can go on, and tells the user. */
record Resumption(PlannedBuild build, Folders folders, Builder.Tools tools) {
  /** Empty if there is none, or it must start again. */
  Optional<Workspace> takeUp(Transaction transaction, BuildPolicy policy) {
    Checkpoint earlier = Checkpoint.of(tools.store().layout(), build.module()).orElse(null);
    if (earlier == null) {
      return Optional.empty();
    }
    if (!folders.group().equals(Optional.ofNullable(build.recipe().ruled().group()))) {
      return startAgain("who may read it has changed");
    }
    // A stage holds all that was installed, also by an early step or in a shell.
    boolean filled =
        Walls.of(folders).filter(walls -> walls.level() == Level.STAGED).isPresent()
            && Files.isDirectory(tools.store().partialPrefixOf(build.module()));
    if (!transaction.canResume(filled || earlier.prefixOpened())) {
      return startAgain("what it had installed was not kept");
    }
    Workspace workspace = new Workspace(build, folders, policy);
    if (!workspace.resume(earlier)) {
      return startAgain("its sources or patches changed");
    }
    if (filled) {
      workspace.markPrefixOpened();
    }
    tools.events().notice(build.module() + ": resuming from step " + earlier.step());
    return Optional.of(workspace);
  }

  private Optional<Workspace> startAgain(String reason) {
    tools.events().notice(build.module() + ": " + reason + ", so it starts again");
    return Optional.empty();
  }
}
