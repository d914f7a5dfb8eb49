package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import ladle.build.Walls.Level;
import ladle.fetch.Fetched;
import ladle.host.Aside;
import ladle.host.RunPaths;
import ladle.host.Sharing;
import ladle.model.Borrowed;
import ladle.model.CheckResult;
import ladle.model.Circumstances;
import ladle.model.Diagnosis;
import ladle.model.Event;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Patch;
import ladle.model.Placement;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Release;
import ladle.model.UsedDependency;
import ladle.modulefile.Placed;
import ladle.store.Layers;
import ladle.store.Store;
import ladle.store.Transaction;
import org.jspecify.annotations.Nullable;

/** One try at installing one module, from taking its lock to its outcome. */
final class Attempt {
  private interface Work {
    Outcome.Status perform(Transaction transaction) throws IOException;
  }

  /** Fills and commits a prefix that has been claimed. */
  private interface Filling {
    void perform(Transaction transaction, List<Borrowed> borrowed, @Nullable Path stage)
        throws IOException;
  }

  private final PlannedBuild build;
  private final ModuleName module;
  private final Builder.Tools tools;
  private final Store store;
  private final Scopes scopes;
  private final Witness witness;
  private final Confinement confinement;
  private final Slots slots;
  private final Executor afterwards;
  private final Folders folders;
  private final BuildLog log;
  private final long startedAt = System.nanoTime();
  private DependencyReader dependencies;
  private Workspace workspace;
  private Sandbox sandbox = Sandbox.NONE;
  private Obstacle.@Nullable Met obstacle;
  private @Nullable ActionRunner runner;
  private @Nullable String step;
  private long stepStartedAt;
  private List<CheckResult> checks = List.of();
  private long peakMemory;

  Attempt(
      PlannedBuild build,
      Builder.Tools tools,
      Scopes scopes,
      Witness witness,
      Confinement confinement,
      Slots slots,
      Executor afterwards) {
    this.confinement = confinement;
    this.build = build;
    this.module = build.module();
    this.tools = tools;
    this.store = tools.store();
    this.scopes = scopes;
    this.witness = witness;
    this.slots = slots;
    this.afterwards = afterwards;
    this.folders = new Folders(store.layout().buildFolderOf(module));
    this.log = new BuildLog(store.logOf(module), scopes.policy().secrets());
    this.dependencies = new DependencyReader(store, tools.foreign());
    this.workspace = new Workspace(build, folders, scopes.policy());
  }

  Outcome install(boolean rebuild, boolean resume, Level level, Supplier<List<Fetched>> sources) {
    return fill(
        rebuild,
        level,
        (transaction, borrowed, stage) -> {
          Provided provided = dependencies.forBuilding(build);
          Optional<Workspace> earlier =
              resume
                  ? new Resumption(build, folders, tools).takeUp(transaction, scopes.policy())
                  : Optional.empty();
          boolean resumed = earlier.isPresent();
          workspace = earlier.orElse(workspace);
          ActionRunner actions = start(transaction, resumed);
          if (!resumed) {
            unpack(sources);
          }
          ModulesForEasyBuild.write(build, store, folders);
          Scope scope =
              confine(scopes.forSteps(build, provided, workspace, slots.total()), level, stage);
          String runPath = scope.environment().getOrDefault("LD_RUN_PATH", "");
          LibraryFolders.putBeforeTheHosts(scope);
          build.recipe().environment().forEach(scope::apply);
          patch(scope);
          Prerequisites.log(scope, dependencies.secretVariablesOf(build), scopes.policy(), log);
          Prerequisites.require(scope, () -> enter("requirements"));
          tools.modules().get().expectChanges();
          new StepRunner(workspace, workspace.done(), actions, transaction, this::enter)
              .run(
                  build.recipe().steps(),
                  scope,
                  new ExtensionRunner(
                      build.recipe(), actions, slots, tools.events(), folders.root()));
          warnOfChanges(borrowed);
          Shebangs.shorten(scope.context().prefix(), log);
          Receipt receipt = receipt(provided, scope, false);
          LibraryFolders.linkTogether(scope);
          Scope loaded = forChecks(receipt);
          new RunPaths(
                  receipt, scope.context().prefix(), loaded.environment(), runPath, folders.root())
              .mend(build.recipe().followsEasyBuild(), log::line);
          Aside<Circumstances> found =
              new Aside<>(() -> witness.of(receipt, provided, borrowed, loaded));
          check(receipt, loaded, actions);
          commit(receipt.withCircumstances(found.get()), transaction);
        });
  }

  /** From its files on, a binary goes the way of a build. */
  Outcome install(boolean rebuild, Level level, Prebuilt binary) {
    return fill(
        rebuild,
        level,
        (transaction, borrowed, stage) -> {
          Provided provided = dependencies.forRunning(build);
          List<UsedDependency> used = binary.dependencies(provided.direct());
          ActionRunner actions = start(transaction, false);
          enter("unpack");
          log.line("it is the binary from " + binary.origin());
          transaction.openPrefix();
          Path inside =
              store
                  .layout()
                  .prefixOf(module)
                  .relativize(store.layout().installPrefixOf(build.recipe()));
          transaction.know(binary.unpackInto(transaction.folder().resolve(inside)));
          Files.createDirectories(folders.work());
          Scope scope = confine(scopes.forSteps(build, provided, workspace, 1), level, stage);
          Receipt built = binary.receipt();
          enter("check");
          Receipt receipt =
              witness
                  .draft(
                      build,
                      scope,
                      used,
                      built.sources(),
                      built.compilers(),
                      built.captured(),
                      false)
                  .withCircumstances(
                      requireNonNull(built.circumstances()).takenFrom(binary.origin(), borrowed));
          check(receipt, forChecks(receipt), actions);
          commit(receipt, transaction);
        });
  }

  Outcome adopt() {
    return transact(
        transaction -> {
          if (store.isInstalled(module)) {
            return Outcome.Status.ALREADY_INSTALLED;
          }
          Provided provided = dependencies.forRunning(build);
          ActionRunner actions = start(transaction, false);
          Scope scope = scopes.forAdopting(build, provided, workspace);
          sandbox = confinement.forChecks(scope, log);
          Receipt receipt = receipt(provided, scope, true);
          check(receipt, forChecks(receipt), actions);
          commit(receipt, transaction);
          return Outcome.Status.SUCCESS;
        });
  }

  /** What made it fail, and would not have outside the sandbox. */
  Optional<Obstacle.Met> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  private Outcome fill(boolean rebuild, Level level, Filling filling) {
    return transact(
        transaction -> {
          if (!rebuild && store.isInstalled(module)) {
            return Outcome.Status.ALREADY_INSTALLED;
          }
          List<Borrowed> borrowed = store.layers().borrowedBy(build);
          place();
          filling.perform(transaction, borrowed, claim(transaction, level));
          return Outcome.Status.SUCCESS;
        });
  }

  /** Returns the stage, if there is one. */
  private @Nullable Path claim(Transaction transaction, Level level) {
    if (confinement.isStrict()) {
      transaction.refuseToBreakDependents();
    }
    if (level == Level.STAGED) {
      return transaction.stage();
    }
    transaction.claimPrefix();
    return null;
  }

  private Scope confine(Scope onHost, Level level, @Nullable Path stage) throws IOException {
    List<Path> needed = new ArrayList<>(slots.jobserver().stream().toList());
    workspace.sources().values().forEach(source -> needed.add(Path.of(source.file())));
    sandbox = confinement.forBuild(level, onHost, needed, stage, log);
    return onHost.seenFrom(sandbox.root());
  }

  private Outcome transact(Work work) {
    try (Transaction transaction = store.begin(module, dependencies.closure(build))) {
      transaction.supervisor().prepare();
      // What was read before the locks were held may have changed.
      dependencies = new DependencyReader(store, tools.foreign());
      try {
        transaction.shareAs(build.recipe());
        return outcome(work.perform(transaction), "");
      } catch (IOException e) {
        return failed(Failure.work(Failure.reason(e)), transaction);
      } catch (UncheckedIOException e) {
        return failed(Failure.work(Failure.reason(requireNonNull(e.getCause()))), transaction);
      } catch (Failure failure) {
        return failed(failure, transaction);
      } finally {
        sandbox.close();
        folders.temporaryLink().close();
        folders.forChecks().temporaryLink().close();
      }
    } catch (Failure failure) {
      return outcome(Outcome.Status.FAIL, failure.getMessage());
    }
  }

  /** No lock keeps a base from changing what a build stands on. */
  private void warnOfChanges(List<Borrowed> borrowed) {
    for (Layers.Change change : store.layers().changesIn(borrowed)) {
      warn("during the build, " + change.what() + "; see  ladle outdated");
    }
  }

  private ActionRunner start(Transaction transaction, boolean resumed) throws IOException {
    tools.events().emit(new Event.BuildStarted(module, tools.lastMillis(module)));
    transaction.startLog(resumed);
    if (!resumed) {
      if (Files.exists(folders.work())) {
        tools.events().notice(module + ": removing the folder of an earlier build");
      }
      folders.delete();
      folders.make(transaction.sharing(), build.recipe().ruled().group());
    }
    log.line(
        "Ladle "
            + Release.version()
            + (resumed ? " resumes " : " builds ")
            + module
            + " from "
            + build.recipe().file()
            + " at "
            + Instant.now());
    folders.fill(build);
    runner =
        new ActionRunner(
            transaction.supervisor(), log, slots, scopes.policy().silenceLimit(), this::warn);
    return runner;
  }

  private void unpack(Supplier<List<Fetched>> sources) throws IOException {
    Files.createDirectories(folders.work());
    if (!build.recipe().sources().isEmpty()) {
      enter("unpack");
      workspace.unpack(sources.get(), log);
    }
  }

  private void patch(Scope scope) throws IOException {
    for (Patch patch : workspace.unappliedPatches()) {
      enter("patch");
      workspace.save("patch", scope);
      workspace.apply(patch, log);
    }
  }

  private Receipt receipt(Provided provided, Scope scope, boolean adopted) {
    enter("check");
    return witness.draft(
        build,
        scope,
        provided.direct(),
        workspace.usedSources(),
        scope.context().compilers(),
        workspace.capturedForReceipt(this::warn),
        adopted);
  }

  private Scope forChecks(Receipt receipt) throws IOException {
    return Checker.prepare(
        scopes,
        receipt,
        dependencies.forRunning(build),
        folders.seenFrom(sandbox.root()).forChecks());
  }

  private void check(Receipt receipt, Scope loaded, ActionRunner actions) throws IOException {
    checks = log.secrets().mask(new Checker(actions, log, scopes).run(receipt, loaded));
    Checker.judge(module, checks, tools.events());
    sandbox.requireNothingBesidePrefix();
    sandbox.passedOver().ifPresent(this::warn);
    leaveStep();
  }

  private void commit(Receipt receipt, Transaction transaction) {
    Receipt checked = receipt.withResults(workspace.times(), checks);
    peakMemory = transaction.supervisor().peakMemoryBytes();
    Runnable commit =
        () -> {
          Receipt whole = checked.placedAt(place());
          transaction.commit(whole, tools.modules().get().render(whole));
        };
    // Only two toolchains' builds of one version can want the same name.
    if (build.recipe().toolchain().isSystem()) {
      commit.run();
    } else {
      tools.store().naming(module, commit);
    }
    folders.clear(scopes.policy().keepBuildFolder(), afterwards, tools.events());
    try {
      LongLog.shorten(log.file(), transaction.sharing());
    } catch (IOException e) {
      warn("its long log stays uncompressed: " + Failure.reason(e));
    }
  }

  /** Asked before the build, and again after it, when the tree may have changed. */
  private Placement place() {
    Placed placed = Placer.of(tools).place(build);
    List<Failure> clashes = tools.modules().get().clashes(List.of(placed));
    if (!clashes.isEmpty()) {
      throw clashes.get(0);
    }
    return placed.placement();
  }

  private void warn(String text) {
    tools.events().warn(module + ": " + text);
  }

  private void enter(String next) {
    if (!next.equals(step)) {
      leaveStep();
      step = next;
      stepStartedAt = System.nanoTime();
      log.line("==> " + next);
      tools.events().emit(new Event.StepStarted(module, next));
    }
  }

  private void leaveStep() {
    if (step != null) {
      workspace.addTime(step, (System.nanoTime() - stepStartedAt) / 1_000_000);
    }
    step = null;
  }

  private Outcome failed(Failure failure, Transaction transaction) {
    // Files cannot be written by a thread that is marked as interrupted.
    boolean interrupted = Thread.interrupted();
    String failedStep = step;
    leaveStep();
    peakMemory = transaction.supervisor().peakMemoryBytes();
    OptionalLong output =
        runner == null || interrupted ? OptionalLong.empty() : runner.failedOutput();
    Diagnosis diagnosis =
        output.isPresent()
            ? tools.explainer().explain(log.file(), output.getAsLong()).orElse(null)
            : null;
    String reason =
        interrupted ? "interrupted" : log.secrets().mask(sandbox.asSeen(failure.getMessage()));
    if (!interrupted) {
      SandboxVerdict verdict = sandbox.verdictOn(reason, diagnosis, output);
      diagnosis = verdict.diagnosis();
      obstacle = verdict.obstacle();
    }
    if (runner != null) {
      boolean diskFull =
          (reason + (diagnosis == null ? "" : diagnosis.error()))
              .matches("(?s).*(No space left on device|quota exceeded).*");
      if (diskFull) {
        transaction.supervisor().endProcesses();
        folders.clear(false, Runnable::run, tools.events());
        reason += "\nthe disk is full, so the build folder was removed";
      }
      keepRecords(reason, transaction.sharing());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    step = failedStep;
    return outcome(Outcome.Status.FAIL, reason).withDiagnosis(diagnosis);
  }

  private void keepRecords(String reason, Sharing sharing) {
    try {
      workspace.saveAgain();
      log.line("failed: " + reason);
      folders.share(sharing);
    } catch (IOException | Failure e) {
      tools.events().warn(module + "'s log or checkpoint is incomplete: " + e.getMessage());
    }
  }

  private Outcome outcome(Outcome.Status status, String reason) {
    return new Outcome(
        module,
        status,
        reason,
        (System.nanoTime() - startedAt) / 1_000_000,
        peakMemory,
        workspace.times(),
        workspace.usedSources(),
        checks,
        step,
        null,
        runner == null ? null : log.file().toString());
  }
}
